"""Loads a table with its seats and the state of play, under the table's lock."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from gin import hand as engine
from gin.view import View, view
from tournaments.club import clock
from tournaments.players.models import Player
from tournaments.rulesets.ruleset import RuleSet
from tournaments.rulesets.scoring_words import Names
from tournaments.tables.models import Seat, Table
from tournaments.tables.playing import history
from tournaments.toolkit import bulk
from tournaments.toolkit.columns import Columns, fetch

_TABLE, _SEAT = Columns(Table, "tables_table"), Columns(Seat, "seat")
_PLAYER = Columns(Player, "player", only=("id", "name", "is_house", "is_guest", "last_seen"))
_TABLE_ROW = f"SELECT {_TABLE.sql} FROM tables_table WHERE id = %s"
_SEAT_ROWS = f"""
    SELECT {_SEAT.sql}, {_PLAYER.sql},
        EXISTS (SELECT 1 FROM tables_watcher watcher WHERE watcher.table_id = seat.table_id)
    FROM tables_seat seat JOIN players_player player ON player.id = seat.player_id
    WHERE seat.table_id = %s ORDER BY seat.number
"""


class LoadedTable:
    """A table, its seats and its hand. Change them freely: `save` writes the changed columns."""

    def __init__(self, table_id: int) -> None:
        lock = " FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
        found = fetch(_TABLE_ROW + lock, table_id) if abs(table_id) < 2**63 else []
        if not found:
            raise Table.DoesNotExist(f"There is no table {table_id}.")
        self.table = _TABLE.load(found[0])
        self.state_when_read = self.table.state
        self.now: datetime = clock.now()
        # Read the seats separately: a join that had waited for the lock would return them stale.
        rows = fetch(_SEAT_ROWS, table_id)
        self.seats = [_seat(self.table, row) for row in rows]
        self.has_had_watchers = any(row[-1] for row in rows)
        self.position = history.position_of(self.table)
        self.notes: list[str] = []
        self._as_read = [(row, dict(vars(row))) for row in (self.table, *self.seats)]

    @cached_property
    def ruleset(self) -> RuleSet:
        return self.table.ruleset

    @property
    def hand(self) -> engine.Hand | None:
        return self.position.hand

    @property
    def is_called_away(self) -> bool:
        return any(seat.called_away for seat in self.seats)

    def names(self, reader: int | None = None) -> Names:
        return Names((self.seats[0].player.name, self.seats[1].player.name), reader=reader)

    def note(self, text: str) -> None:
        """Add a line to the timeline. Both players may read that, so it must name no card."""
        self.notes.append(text)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def view(self, seat: int | None) -> View | None:
        return view(self.hand, seat) if self.hand else None

    def changes(self) -> set[str]:
        """The names of the columns, of the table or a seat, that differ from the database."""
        return {name for row, as_read in self._as_read for name in _differing(row, as_read)}

    def save(self) -> None:
        for row, as_read in self._as_read:
            if names := _differing(row, as_read):
                bulk.update(type(row), names, [[*(getattr(row, name) for name in names), row.pk]])
        transaction.on_commit(lambda: history.remember(self.table, self.position))


@transaction.atomic
def snapshot(table_id: int) -> LoadedTable:
    """Load a table only to read it. The lock is taken briefly, so its queries see one state."""
    return LoadedTable(table_id)


def _seat(table: Table, row: tuple[Any, ...]) -> Seat:
    seat = _SEAT.load(row)
    seat._state.fields_cache |= {"table": table, "player": _PLAYER.load(row[len(_SEAT) :])}
    return seat


def _differing(row: Model, as_read: dict[str, Any]) -> list[str]:
    now = vars(row)
    return [] if now == as_read else [name for name in as_read if now[name] != as_read[name]]
