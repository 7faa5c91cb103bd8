"""The countdown to the deal, the turn timer with its one extension, and the showdown's timer."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.players.presence import LONGEST_QUIET
from tournaments.tables import flow
from tournaments.tables.models import Ending, Seat, Table, TableState
from tournaments.tables.sitting import Sitting

EXTENSION = timedelta(minutes=1)


def due(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(deadline__lte=now)


def settle(sitting: Sitting) -> None:
    table = sitting.table
    while table.deadline and table.deadline <= sitting.now:
        if table.state != TableState.PLAYING:
            flow.deal(sitting)
            continue
        assert sitting.hand is not None
        seat = sitting.seats[sitting.hand.turn]
        # A house player is late only when the jobs are.
        if seat.player.is_house or _a_boot_may_have_begun(sitting, seat, table.deadline):
            return
        if seat.extension_used:
            flow.end(sitting, 1 - seat.number, Ending.TIMEOUT)
        else:
            table.deadline += EXTENSION
            table.span = EXTENSION
            seat.extension_used = True
            _tell_the_td(table, seat)


def _a_boot_may_have_begun(sitting: Sitting, on_turn: Seat, deadline: datetime) -> bool:
    """A boot stops the timer from its start, so silence waits for a sign of life or the boot."""
    opponent = sitting.seats[1 - on_turn.number]
    return (
        on_turn.last_seen(sitting.now) < deadline
        or opponent.last_seen(sitting.now) < deadline - LONGEST_QUIET
    )


def _tell_the_td(table: Table, seat: Seat) -> None:
    lines.announce(
        Kind.CLOCK,
        "Extension:",
        f"{seat.player} gets 1 minute. For the TD: {table.label}, table {table.pk}.",
        about=[seat.player_id],
    )
