"""A socket's work over plain POSTs, for networks that block WebSockets.

The server keeps nothing between polls: each answer has a cursor that the next poll brings back.
"""

import time
from contextlib import suppress
from typing import Any

from django.core import signing
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.live.feed import Feed
from tournaments.live.limits import Limit, TooFast
from tournaments.live.pages import LivePage
from tournaments.live.regions import Mark
from tournaments.players import presence

_SALT = "tournaments.live.polling.cursor"
POLLS = Limit("polls", 200, 10, "That is too many requests. Wait a few seconds.", step=10)


@never_cache
@require_POST
def poll(request: HttpRequest, page: type[LivePage], **route: Any) -> JsonResponse:
    feed = Feed(request.session.session_key, page, route)
    try:
        POLLS.count(feed.page.player.pk)
    except TooFast as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=429)
    _restore(feed, request.POST.get("cursor", ""))
    presence.renew(feed.page.player.pk)
    message = request.POST.get("message")
    answer = "" if message is None else feed.answer(message)
    # A poll that only listens can share the rendering made for another page a moment ago.
    as_of = time.time() - (1 if message is None and feed.sent else 0)
    news = feed.heartbeat(as_of, is_polled=True)
    cursor = signing.dumps([feed.sent, feed.grounds], salt=_SALT)
    return JsonResponse({"html": news + answer, "cursor": cursor})


def _restore(feed: Feed, cursor: str) -> None:
    """With no cursor, or one that is not ours, the page is sent everything."""
    with suppress(signing.BadSignature):
        sent, feed.grounds = signing.loads(cursor, salt=_SALT)
        feed.sent = {name: Mark(*mark) for name, mark in sent.items()}
