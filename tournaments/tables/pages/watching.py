"""How many people are watching a table."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from tournaments.club import clock
from tournaments.players.presence import LEASE
from tournaments.tables.models import Watcher

# Longer than a heartbeat, because each renewal is a write.
RENEW_AFTER = timedelta(seconds=12)


def renew(watching: Iterable[tuple[int, int]]) -> None:
    """Each is a table's id and a player's."""
    now = clock.now()
    Watcher.objects.bulk_create(
        [
            Watcher(table_id=table, player_id=player, seen_at=now)
            for table, player in sorted(watching)
        ],
        update_conflicts=True,
        unique_fields=["table", "player"],
        update_fields=["seen_at"],
    )


def counts(table_ids: Iterable[int]) -> Counter[int]:
    present = Watcher.objects.filter(table__in=table_ids, seen_at__gte=clock.now() - LEASE)
    return Counter(present.values_list("table", flat=True))
