"""The countdown to the deal, the turn timer and what follows an overrun, the showdown's timer."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.players.presence import LONGEST_QUIET
from tournaments.tables.models import Ending, Seat, Table, TableState
from tournaments.tables.playing import flow
from tournaments.tables.playing.sitting import Sitting

EXTENSION = timedelta(minutes=1)
TIME_TO_CHOOSE = timedelta(seconds=30)


def due(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(deadline__lte=now)


def settle(sitting: Sitting) -> None:
    table = sitting.table
    while table.deadline and table.deadline <= sitting.now:
        if table.state != TableState.PLAYING:
            flow.play_on(sitting)
            continue
        assert sitting.hand is not None
        seat = sitting.seats[sitting.hand.turn]
        if table.overrun:
            give_a_minute(sitting)
        # A house player is late only when the jobs are.
        elif seat.player.is_house or _a_boot_may_have_begun(sitting, seat, table.deadline):
            return
        elif table.casual:
            _ask_the_opponent(sitting, sitting.seats[1 - seat.number])
        elif seat.extension_used:
            sitting.note(f"{seat.player}’s turn ran out, with their extension already used.")
            flow.end(sitting, 1 - seat.number, Ending.TIMEOUT)
        else:
            table.deadline += EXTENSION
            table.span = EXTENSION
            seat.extension_used = table.on_extension = True
            sitting.note(f"{seat.player}’s turn ran out, and they were given a 1-minute extension.")
            _tell_the_td(table, seat)


def give_a_minute(sitting: Sitting) -> None:
    sitting.table.overrun = False
    flow.start_timer(sitting, EXTENSION)
    sitting.table.on_extension = True


def _ask_the_opponent(sitting: Sitting, opponent: Seat) -> None:
    if opponent.player.is_house:
        give_a_minute(sitting)
    else:
        sitting.table.overrun = True
        flow.start_timer(sitting, TIME_TO_CHOOSE)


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
        f"{seat.player} gets 1 minute. For the TD: {table.label}.",
        about=[seat.player_id],
    )
