"""The boot timer: time to sit down, then limits on boots (lost connections) and on time away."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from tournaments.players.presence import BOOT_AFTER, LEASE
from tournaments.tables.models import IN_PLAY, Ending, Seat, Table, TableState
from tournaments.tables.playing import flow
from tournaments.tables.playing.loading import LoadedTable
from tournaments.tables.staff.timeline import how_long


def due(now: datetime) -> QuerySet[Table]:
    lapsed = now - LEASE
    missing = Seat.objects.filter(
        Q(player__last_seen=None) | Q(player__last_seen__lt=lapsed) | Q(away_since__isnull=False),
        Q(present_at__lt=lapsed, table__paused_at=None, table__called_td_until=None)
        | Q(away_since__isnull=False),
        table__state__in=IN_PLAY,
        player__is_house=False,
    )
    due = Table.objects.filter(Q(sit_by__lte=now) | Q(pk__in=missing.values("table")))
    return due.exclude(seats__called_away=True)


def settle(loaded: LoadedTable) -> None:
    table = loaded.table
    if table.state == TableState.WAITING:
        if table.sit_by and table.sit_by <= loaded.now:
            _forfeit(loaded, [seat for seat in loaded.seats if not seat.seated], Ending.NO_SHOW)
    elif held_since := table.held_since:
        for seat in loaded.seats:
            _note_return(loaded, seat, seat.last_seen(loaded.now), counted_until=held_since)
    elif not table.is_over and not loaded.is_called_away:
        for seat in loaded.seats:
            _note_absence(loaded, seat)
        _pause_or_resume(loaded)
        spent = [seat for seat in loaded.seats if _has_run_out(loaded, seat)]
        if spent and not _both_are_about_to_run_out(loaded, spent):
            _forfeit(loaded, spent, Ending.BOOTS)


def forfeits_at(table: Table, seat: Seat) -> datetime | None:
    """When the player's time away runs out. None if they are here, or during a hold."""
    if seat.away_since is None or table.is_held:
        return None
    return seat.away_since + _allowance_left(table, seat)


def time_allowed_away(table: Table, seat: Seat) -> timedelta:
    """How long the player could stay away, were they cut off now."""
    if seat.away_since is None and seat.boots + 1 >= table.boot_limit:
        return BOOT_AFTER
    return _allowance_left(table, seat)


def _allowance_left(table: Table, seat: Seat) -> timedelta:
    """The time away that the player has left, not counting the current boot."""
    return table.boot_allowance + seat.extra_away - seat.time_away


def _note_return(loaded: LoadedTable, seat: Seat, seen: datetime, counted_until: datetime) -> None:
    if seat.away_since and seen > seat.away_since:
        away = counted_until - seat.away_since
        seat.time_away += away
        seat.away_since = None
        loaded.note(f"{seat.player} came back after {how_long(away)} away.")


def _note_absence(loaded: LoadedTable, seat: Seat) -> None:
    now = loaded.now
    seen = seat.last_seen(now)
    _note_return(loaded, seat, seen, counted_until=seen)
    if seat.away_since is None and now - seen > LEASE:
        seat.away_since = seen
        seat.boots += 1
        loaded.note(
            f"{seat.player} lost the connection (boot {seat.boots} of {loaded.table.boot_limit}), "
            f"and was last heard {how_long(now - seen)} earlier."
        )


def _pause_or_resume(loaded: LoadedTable) -> None:
    table = loaded.table
    since = min((seat.away_since for seat in loaded.seats if seat.away_since), default=None)
    if since and table.deadline and table.span:
        table.paused_with = max(timedelta(), min(table.deadline - since, table.span))
        table.deadline = None
    elif not since and table.paused_with is not None:
        table.deadline = loaded.now + table.paused_with
        table.paused_with = None


def _has_run_out(loaded: LoadedTable, seat: Seat) -> bool:
    away = loaded.now - (seat.away_since or loaded.now)
    return seat.boots >= loaded.table.boot_limit or away >= _allowance_left(loaded.table, seat)


def _both_are_about_to_run_out(loaded: LoadedTable, spent: list[Seat]) -> bool:
    """Whether to wait for a double forfeit, because the other player will run out soon too.

    Two players who are cut off together were last heard seconds apart, which must not pick a
    winner.
    """
    ends = [forfeits_at(loaded.table, seat) for seat in loaded.seats]
    return len(spent) == 1 and all(end and end <= loaded.now + LEASE for end in ends)


def _forfeit(loaded: LoadedTable, seats: list[Seat], ending: Ending) -> None:
    if len(seats) == 2:
        flow.end(loaded, None, Ending.DOUBLE_FORFEIT)
    else:
        flow.end(loaded, 1 - seats[0].number, ending)
