from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Application = Callable[[Any, Any, Any], Awaitable[None]]


def same_origin_only(application: Application) -> Application:
    """Refuse sockets and polls from another site's page, which a browser would give our cookies.

    Channels' own validator admits every origin when any host is allowed, as on a hall's network.
    """

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin", "")
        # Anyone on the way can forge a plain HTTP page at our own address.
        is_weaker = scope.get("scheme") in ("wss", "https") and not origin.startswith("https://")
        if _is_ours(origin, headers.get(b"host", "")) and not is_weaker:
            await application(scope, receive, send)
        else:
            await refuse(scope, receive, send)

    return guarded


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await send({"type": "http.response.start", "status": 403})
        await send({"type": "http.response.body"})


def _is_ours(origin: str, host: str) -> bool:
    try:
        same = urlsplit(origin).netloc == host
    except ValueError:
        return False
    return same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
