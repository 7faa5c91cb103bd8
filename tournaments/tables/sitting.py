"""A table with all that belongs to it, loaded under the table's lock."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Model

from gin import hand as engine
from gin.view import View, view
from tournaments.club import clock
from tournaments.players.models import Player
from tournaments.rulesets.scoring_words import Names
from tournaments.tables import history
from tournaments.tables.models import Seat, Table


class Sitting:
    """Change the table and its seats freely; `save` writes the columns that differ."""

    def __init__(self, table_id: int) -> None:
        self.table = Table.objects.select_for_update(no_key=True).get(pk=table_id)
        self.now: datetime = clock.now()
        self.seats = list(self.table.seats.select_related("player"))
        self.position = history.position_of(self.table)
        self.notes: list[str] = []
        self._loaded = [(row, _columns(row)) for row in (self.table, *self.seats)]

    @property
    def hand(self) -> engine.Hand | None:
        return self.position.hand

    @property
    def is_paused(self) -> bool:
        return any(seat.called_away for seat in self.seats)

    def names(self, reader: int | None = None) -> Names:
        return Names((self.seats[0].player.name, self.seats[1].player.name), reader=reader)

    def note(self, text: str) -> None:
        """For the timeline, which both players may read, so it must name no card."""
        self.notes.append(text)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def view(self, seat: int | None) -> View | None:
        return view(self.hand, seat) if self.hand else None

    def changes(self) -> set[str]:
        """The names of the columns, of the table or a seat, that differ from the database."""
        return {name for row, loaded in self._loaded for name in _differing(row, loaded)}

    def save(self) -> None:
        for row, loaded in self._loaded:
            row.save(update_fields=_differing(row, loaded))
        transaction.on_commit(lambda: history.remember(self.table, self.position))


@transaction.atomic
def snapshot(table_id: int) -> Sitting:
    """For reading. It takes the lock briefly, so that its several queries see one state."""
    return Sitting(table_id)


def _columns(row: Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _differing(row: Model, loaded: dict[str, Any]) -> list[str]:
    return [name for name, value in loaded.items() if getattr(row, name) != value]
