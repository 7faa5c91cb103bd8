"""How many people are watching a table."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db import connection

from tournaments.club import clock
from tournaments.players.models import Player
from tournaments.players.presence import LEASE
from tournaments.tables.models import Watcher
from tournaments.toolkit.columns import fetch

# Longer than a heartbeat, because each renewal is a write.
RENEW_AFTER = timedelta(seconds=12)
_SEEN_SINCE = (
    "SELECT 1 FROM tables_watcher WHERE table_id = %s AND player_id = %s AND seen_at >= %s"
)


def renew(table_id: int, player: Player) -> None:
    now = clock.now()
    since = connection.ops.adapt_datetimefield_value(now - RENEW_AFTER)
    if not fetch(_SEEN_SINCE, table_id, player.pk, since):
        Watcher.objects.bulk_create(
            [Watcher(table_id=table_id, player=player, seen_at=now)],
            update_conflicts=True,
            unique_fields=["table", "player"],
            update_fields=["seen_at"],
        )


def counts(table_ids: Iterable[int] | None = None) -> Counter[int]:
    present = Watcher.objects.filter(seen_at__gte=clock.now() - LEASE)
    if table_ids is not None:
        present = present.filter(table__in=table_ids)
    return Counter(present.values_list("table", flat=True))
