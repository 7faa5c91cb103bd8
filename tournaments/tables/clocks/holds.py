"""A hold is the TD's pause or a player's Call TD. Every clock keeps what it had left."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import wording
from tournaments.tables.models import Seat, Table, TableState
from tournaments.tables.playing import flow
from tournaments.tables.playing.sitting import Sitting
from tournaments.tables.staff.timeline import how_long


def due(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(called_td_until__lte=now)


def settle(sitting: Sitting) -> None:
    """Settle the boots first, so that whoever came back during the hold is known to be here."""
    until = sitting.table.called_td_until
    if until and until <= sitting.now:
        sitting.note("The pause for Call TD ran out, and the table resumed.")
        release(sitting)


def pause(sitting: Sitting) -> None:
    if sitting.table.paused_at is None:
        release(sitting)
        _stop_clocks(sitting)
        sitting.table.paused_at = sitting.now
        sitting.note("The TD paused the table.")


def resume(sitting: Sitting) -> None:
    if since := sitting.table.held_since:
        sitting.note(f"The TD resumed the table after {how_long(sitting.now - since)}.")
        release(sitting)


def call_td(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    _stop_clocks(sitting)
    table.called_td_until, table.called_td_by = sitting.now + table.call_td_pause, seat.number
    seat.called_td = True
    sitting.note(f"{seat.player} pressed Call TD, and the table paused.")
    lines.announce(
        Kind.CLOCK,
        "Call TD:",
        f"{seat.player} asks for help, and the table pauses for up to "
        f"{wording.minutes(table.call_td_pause)}. For the TD: {table.label}.",
        about=[seat.player_id],
    )


def release(sitting: Sitting) -> None:
    table = sitting.table
    if table.held_since is None:
        return
    held_for = sitting.now - table.held_since
    table.paused_at = table.called_td_until = table.called_td_by = None
    if table.ends_at and not table.time_is_up:
        table.ends_at += held_for
    for seat in sitting.seats:
        if seat.away_since:
            seat.away_since += held_for
        else:
            # Silence during the hold must not become the start of a boot.
            seat.present_at = sitting.now
    if table.paused_with is not None and not any(seat.away_since for seat in sitting.seats):
        ends, table.paused_with = sitting.now + table.paused_with, None
        if table.state == TableState.WAITING:
            table.sit_by = ends
        else:
            table.deadline = ends
    flow.cue_the_house(sitting)


def _stop_clocks(sitting: Sitting) -> None:
    table = sitting.table
    if table.sit_by:
        table.paused_with = table.sit_by - sitting.now
    elif table.deadline and table.span:
        table.paused_with = _time_left(sitting, table.deadline, table.span)
    table.sit_by = table.deadline = table.house_due = None


def _time_left(sitting: Sitting, deadline: datetime, span: timedelta) -> timedelta:
    if deadline > sitting.now:
        return deadline - sitting.now
    # An overrun is waiting for a sign of life, so the timer stops from the silence, as in a boot.
    silent_since = min(seat.last_seen(sitting.now) for seat in sitting.seats)
    return max(timedelta(), min(deadline - silent_since, span))
