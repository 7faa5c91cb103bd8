"""A socket's work over plain POSTs, for networks that block WebSockets.

Between polls the page's news gathers in the hub, as for a socket that is slow to read. So a poll
only collects it, and passes through neither Django nor the database.
"""

import asyncio
import json
import secrets
from collections.abc import Hashable
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings

from tournaments.live import feed as feeds
from tournaments.live.feed import Feed
from tournaments.live.hub import hub
from tournaments.live.pages import LivePage

KEPT_SECONDS = 15
_LARGEST = 128 * 1024
_STATUS = {feeds.SIGNED_OUT: 403, feeds.NOT_ALLOWED: 403, feeds.TOO_MUCH: 429, feeds.TRY_LATER: 503}
_HEADERS = (b"content-type", b"application/json"), (b"cache-control", b"no-store")

_kept: dict[Hashable, tuple[Feed, str, asyncio.TimerHandle]] = {}


async def poll(page: type[LivePage], scope: Any, receive: Any, send: Any) -> None:
    body, message = b"", {"more_body": True}
    while message.get("more_body") and len(body) <= _LARGEST:
        body += (message := await receive()).get("body", b"")
    status, headers, answer = 405 if scope["method"] != "POST" else 413, [*_HEADERS], {}
    if scope["method"] == "POST" and len(body) <= _LARGEST:
        answer = await _answer(page, scope, dict(parse_qsl(body.decode("latin-1"))))
        status = _STATUS.get(answer["closed"], 500) if "closed" in answer else 200
        if wait := feeds.RETRY_AFTER.get(answer.get("closed", 0)):
            headers.append((b"retry-after", wait.encode()))
    body = json.dumps(answer).encode()
    headers.append((b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _answer(page: type[LivePage], scope: Any, form: dict[str, str]) -> dict[str, Any]:
    """A cursor names the page and its last answer. After any other, it is sent everything."""
    cursor = form.get("cursor", "")
    name = cursor[:16] or secrets.token_hex(8)
    key = scope["cookies"].get(settings.SESSION_COOKIE_NAME), scope["path"], name
    feed, expected, lapse = _kept.pop(key, (None, None, None))
    if feed and lapse:
        lapse.cancel()
        if cursor != expected:
            hub().leave(feed)
    if feed is None or cursor != expected:
        await hub().open(feed := Feed(scope, page))
    feed.heard_from()
    if "message" in form:
        await hub().press(feed, form["message"])
    waiting = [feed.outbox.get_nowait() for _ in range(feed.outbox.qsize())]
    if not feed.is_open:
        hub().leave(feed)
        return {"closed": waiting[-1]}

    def forget() -> None:
        hub().leave(feed)
        if key in _kept and _kept[key][0] is feed:
            del _kept[key]

    cursor = name + secrets.token_hex(4)
    _kept[key] = feed, cursor, hub().loop.call_later(KEPT_SECONDS, forget)
    return {"html": "".join(map(str, waiting)) + feeds.pulse(), "cursor": cursor}
