"""The time limit. Once it passes the hand in play is the last, unless it leaves the score level."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from tournaments.tables.models import IN_PLAY, Table
from tournaments.tables.playing import flow
from tournaments.tables.playing.loading import LoadedTable


def due(now: datetime) -> QuerySet[Table]:
    running = Table.objects.filter(state__in=IN_PLAY, paused_at=None, called_td_until=None)
    return running.filter(ends_at__lte=now, time_is_up=False)


def settle(loaded: LoadedTable) -> None:
    table = loaded.table
    if not table.is_over and table.limit_left(loaded.now) == timedelta():
        if not table.time_is_up:
            loaded.note("The time limit passed.")
        table.time_is_up = True
        flow.end_if_time_is_up(loaded)


def left_at_the_end(table: Table) -> timedelta | None:
    if table.ends_at is None:
        return table.time_limit
    if table.time_left is not None:
        return table.time_left
    # Older tables have no `time_left`. Take their end to be when a player was last present.
    signs = [seat.present_at for seat in table.seats.all() if seat.present_at]
    return table.limit_left(max(signs, default=table.ends_at))
