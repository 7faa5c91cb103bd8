"""The one way a table changes: lock it, settle its clocks, do the work, save, then tell."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from gin import Refusal
from tournaments.players.models import Player
from tournaments.tables import signals
from tournaments.tables.clocks import boots, holds, pauses, time_limit, timers
from tournaments.tables.models import Seat, Table, TableState
from tournaments.tables.pages import display
from tournaments.tables.playing.sitting import Sitting, snapshot
from tournaments.tables.staff import timeline
from tournaments.toolkit import broadcast

_PRIVATE = {"own_order", "sorts_by"}
"""Changes that only the seat which made them can see."""
_PROGRESS = {
    *("state", "seated", "sit_by"),
    *("paused_at", "called_td_until"),
    *("on_extension", "turn_seconds"),
    *("away_since", "boots", "extra_away"),
    *("time_limit", "ends_at", "time_is_up"),
}
"""Changes that later apps hear of. An ordinary move makes none of them."""
_HANDS = {TableState.PLAYING, TableState.SHOWDOWN}


@contextmanager
def changing(table_id: int, by: Player | None = None) -> Iterator[Sitting]:
    """The work must refuse before it changes anything. What the clocks settled is kept anyway."""
    refusal = None
    with transaction.atomic():
        sitting = Sitting(table_id)
        # A call and a job each settle the pause, which spares every move that query.
        if by is None:
            pauses.settle(sitting)
        boots.settle(sitting)
        holds.settle(sitting)
        seat = sitting.seat_of(by) if by else None
        if seat and not seat.player.is_house:
            seat.present_at = sitting.now
            boots.settle(sitting)
        time_limit.settle(sitting)
        timers.settle(sitting)
        try:
            yield sitting
        except Refusal as refused:
            refusal = refused
        _save(sitting, seat)
    if refusal:
        raise refusal


def settle_clocks(table_id: int) -> None:
    with changing(table_id):
        pass


def show_again(table_id: int) -> None:
    """Send open pages a table that reads differently although its row is the same."""
    _push(snapshot(table_id), by=None, private=False)


def _save(sitting: Sitting, by: Seat | None) -> None:
    if changes := sitting.changes() - {"present_at"}:
        sitting.table.version += 1
        private = by is not None and changes <= _PRIVATE
        transaction.on_commit(lambda: _push(sitting, by, private), robust=True)
        if progress := changes & _PROGRESS:
            table = sitting.table
            signal = signals.match_ended if table.is_over else signals.table_progressed
            routine = progress == {"state"} and {sitting.state_when_read, table.state} == _HANDS
            transaction.on_commit(
                partial(signal.send_robust, Table, table_id=table.pk, between_hands=routine)
            )
    sitting.save()
    timeline.write(sitting.table, sitting.notes)


def _push(sitting: Sitting, by: Seat | None, private: bool) -> None:
    table = sitting.table
    # The opponent goes first, since it may now be their turn.
    for seat in [by] if by and private else sorted(sitting.seats, key=lambda each: each is by):
        if not seat.player.is_house:
            fragment = display.render(sitting, seat.number)
            message = {"region": display.REGION, "html": fragment.html, "version": table.version}
            broadcast.send(
                display.group(table.pk, seat.number), message | {"type": "region.pushed"}
            )
    if sitting.has_had_watchers and not private:
        display.keep_for_watchers(sitting)
        broadcast.changed(display.group(table.pk, None), display.REGION)
