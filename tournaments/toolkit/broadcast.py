"""Tell open pages that something changed: after the commit, and without waiting for them."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction

from tournaments.toolkit import relay
from tournaments.toolkit.models import Broadcast

LOBBY = "lobby"
Message = dict[str, Any]
"""The `regions` to render again, or one `region` with its `html` and its `version`."""
_MOST_STORED = 20_000

listener: Callable[[str, Message], None] | None = None
"""Hears what this process sends, on the sender's thread."""
_this_thread = threading.local()


def player_group(player_id: int) -> str:
    """The name of the group that every open page of one player is in."""
    return f"player.{player_id}"


def changed(groups: str | Iterable[str], *regions: str) -> None:
    """Have the pages of a group, or of several, render these regions again, or else all."""
    names = [groups] if isinstance(groups, str) else list(groups)
    if names:
        stored = Broadcast.objects.create(groups=" ".join(names), regions=" ".join(regions))
        message = {"regions": regions, "stored_as": stored.pk}
        for name in names:
            transaction.on_commit(partial(send, name, message))


def players_changed(player_ids: Iterable[int], *regions: str) -> None:
    changed(map(player_group, player_ids), *regions)


def hurry(group: str, *regions: str) -> None:
    """Like `changed`, but not stored. It is for regions that a heartbeat renews anyway."""
    transaction.on_commit(lambda: send(group, {"regions": regions}))


def send(group: str, message: Message) -> None:
    if settings.REDIS_URL:
        relay.publish(group, message)
    if (kept := getattr(_this_thread, "kept", None)) is not None:
        kept.append((group, message))
    elif listener:
        listener(group, message)


@contextmanager
def kept_from_the_listener() -> Iterator[list[tuple[str, Message]]]:
    """List what this thread sends, so that the caller can hand it all over at once."""
    _this_thread.kept = []
    try:
        yield _this_thread.kept
    finally:
        _this_thread.kept = None


def forget_the_oldest() -> None:
    if newest := Broadcast.objects.last():
        Broadcast.objects.filter(pk__lte=newest.pk - _MOST_STORED).delete()
