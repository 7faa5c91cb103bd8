"""A socket's work over plain POSTs, for networks that block WebSockets.

The server keeps nothing between polls: each answer has a cursor that the next poll brings back.
"""

import time
from typing import Any

from django.core import signing
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.live.feed import Feed
from tournaments.live.pages import LivePage
from tournaments.live.regions import Mark
from tournaments.players import presence

_SALT = "tournaments.live.polling"


@never_cache
@require_POST
def poll(request: HttpRequest, page: type[LivePage], **route: Any) -> JsonResponse:
    feed = Feed(request.session.session_key, page, route)
    feed.sent = _marks(request.POST.get("cursor", ""))
    presence.renew(feed.page.player.pk)
    message = request.POST.get("message")
    answer = "" if message is None else feed.answer(message)
    # A poll that only listens can share the rendering made for another page a moment ago.
    news = feed.heartbeat(as_of=time.time() - (1 if message is None else 0))
    return JsonResponse({"html": news + answer, "cursor": signing.dumps(feed.sent, salt=_SALT)})


def _marks(cursor: str) -> dict[str, Mark]:
    """With no cursor, or one that is not ours, the page is sent everything."""
    try:
        return {name: Mark(*mark) for name, mark in signing.loads(cursor, salt=_SALT).items()}
    except signing.BadSignature:
        return {}
