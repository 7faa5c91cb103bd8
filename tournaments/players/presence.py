"""Presence is a lease that pages renew. A killed browser or a sleeping tablet lets it lapse."""

import threading
from datetime import timedelta

from django.db.models import QuerySet

from tournaments.club import broadcast, clock
from tournaments.players.models import Player

LEASE = timedelta(seconds=20)

_renewed: set[int] = set()
_renewed_lock = threading.Lock()


def renew(player_id: int) -> None:
    """Note a sign of life, to be stored with the next batch."""
    with _renewed_lock:
        _renewed.add(player_id)


def store_renewals() -> None:
    with _renewed_lock:
        batch = list(_renewed)
        _renewed.clear()
    if not batch:
        return
    somebody_arrived = here().filter(pk__in=batch).count() < len(batch)
    Player.objects.filter(pk__in=batch).update(last_seen=clock.now())
    if somebody_arrived:
        broadcast.changed(broadcast.LOBBY, "people")


def here() -> QuerySet[Player]:
    return Player.objects.filter(last_seen__gte=clock.now() - LEASE)
