"""The boot timer: time to sit down, then time away and the number of boots."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from tournaments.players.presence import BOOT_AFTER, LEASE
from tournaments.tables.models import IN_PLAY, Ending, Seat, Table, TableState
from tournaments.tables.playing import flow
from tournaments.tables.playing.sitting import Sitting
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


def settle(sitting: Sitting) -> None:
    table = sitting.table
    if table.state == TableState.WAITING:
        if table.sit_by and table.sit_by <= sitting.now:
            _forfeit(sitting, [seat for seat in sitting.seats if not seat.seated], Ending.NO_SHOW)
    elif held_since := table.held_since:
        for seat in sitting.seats:
            _note_return(sitting, seat, seat.last_seen(sitting.now), counted_until=held_since)
    elif not table.is_over and not sitting.is_paused:
        for seat in sitting.seats:
            _note_absence(sitting, seat)
        _pause_or_resume(sitting)
        spent = [seat for seat in sitting.seats if _has_run_out(sitting, seat)]
        if spent and not _both_are_about_to_run_out(sitting, spent):
            _forfeit(sitting, spent, Ending.BOOTS)


def forfeits_at(table: Table, seat: Seat) -> datetime | None:
    """When this boot will have used up the player's time away. Never, while it is held."""
    if seat.away_since is None or table.is_held:
        return None
    return seat.away_since + _allowance_left(table, seat)


def grace(table: Table, seat: Seat) -> timedelta:
    """How long the player could stay away, were they cut off now."""
    if seat.away_since is None and seat.boots + 1 >= table.boot_limit:
        return BOOT_AFTER
    return _allowance_left(table, seat)


def _allowance_left(table: Table, seat: Seat) -> timedelta:
    """Not counting the current boot."""
    return table.boot_allowance + seat.extra_away - seat.time_away


def _note_return(sitting: Sitting, seat: Seat, seen: datetime, counted_until: datetime) -> None:
    if seat.away_since and seen > seat.away_since:
        away = counted_until - seat.away_since
        seat.time_away += away
        seat.away_since = None
        sitting.note(f"{seat.player} came back after {how_long(away)} away.")


def _note_absence(sitting: Sitting, seat: Seat) -> None:
    now = sitting.now
    seen = seat.last_seen(now)
    _note_return(sitting, seat, seen, counted_until=seen)
    if seat.away_since is None and now - seen > LEASE:
        seat.away_since = seen
        seat.boots += 1
        sitting.note(
            f"{seat.player} lost the connection (boot {seat.boots} of {sitting.table.boot_limit}), "
            f"and was last heard {how_long(now - seen)} earlier."
        )


def _pause_or_resume(sitting: Sitting) -> None:
    table = sitting.table
    since = min((seat.away_since for seat in sitting.seats if seat.away_since), default=None)
    if since and table.deadline and table.span:
        table.paused_with = max(timedelta(), min(table.deadline - since, table.span))
        table.deadline = None
    elif not since and table.paused_with is not None:
        table.deadline = sitting.now + table.paused_with
        table.paused_with = None


def _has_run_out(sitting: Sitting, seat: Seat) -> bool:
    away = sitting.now - (seat.away_since or sitting.now)
    return seat.boots >= sitting.table.boot_limit or away >= _allowance_left(sitting.table, seat)


def _both_are_about_to_run_out(sitting: Sitting, spent: list[Seat]) -> bool:
    """Two players cut off together were last heard seconds apart, which must not decide it."""
    ends = [forfeits_at(sitting.table, seat) for seat in sitting.seats]
    return len(spent) == 1 and all(end and end <= sitting.now + LEASE for end in ends)


def _forfeit(sitting: Sitting, seats: list[Seat], ending: Ending) -> None:
    if len(seats) == 2:
        flow.end(sitting, None, Ending.DOUBLE_FORFEIT)
    else:
        flow.end(sitting, 1 - seats[0].number, ending)
