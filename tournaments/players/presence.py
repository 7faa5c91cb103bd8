"""Presence is a lease that pages renew. A killed browser or a sleeping tablet lets it lapse."""

import threading
from datetime import timedelta

from django.db.models import QuerySet

from tournaments.club import clock
from tournaments.players.models import Player
from tournaments.players.signals import coming_back
from tournaments.toolkit import broadcast

HEARTBEAT = timedelta(seconds=5)
LONGEST_QUIET = HEARTBEAT + timedelta(seconds=1)
"""The most that an open page goes unheard: one heartbeat, and the wait for the next batch."""
BOOT_AFTER = timedelta(seconds=20)
LEASE = LONGEST_QUIET + BOOT_AFTER
"""How long a player counts as here: until they have surely had no page open for twenty seconds."""

_renewed: set[int] = set()
_renewed_lock = threading.Lock()


def renew(player_id: int) -> None:
    """Note that the player was heard from. `store_renewals` writes these in batches."""
    with _renewed_lock:
        _renewed.add(player_id)


def store_renewals() -> None:
    with _renewed_lock:
        batch = list(_renewed)
        _renewed.clear()
    if not batch:
        return
    arrived = list(set(batch) - set(here().filter(pk__in=batch).values_list("pk", flat=True)))
    if arrived:
        coming_back.send_robust(Player, player_ids=arrived)
    Player.objects.filter(pk__in=batch).update(last_seen=clock.now())
    if arrived:
        coming_back.send_robust(Player, player_ids=arrived)
        broadcast.hurry(broadcast.LOBBY, "people")


def here() -> QuerySet[Player]:
    return Player.objects.filter(last_seen__gte=clock.now() - LEASE, left_at=None)
