"""Refuses an oversized request at once. Django would first save the whole of it to disk."""

from typing import Any

from tournaments.live.origin import Application

MOST_MEGABYTES = 64
"""Room for the most screenshots that one statement can bring."""
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_REFUSAL = f"That is more than {MOST_MEGABYTES} MB. Go back, and send fewer or smaller files."


def limited(application: Application) -> Application:
    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > _MOST_BYTES:
            await _refuse(send)
            return
        received = 0

        async def counted() -> Any:
            """For a body sent in chunks, which declares no length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= _MOST_BYTES:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return guarded


async def _refuse(send: Any) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": _REFUSAL.encode()})
