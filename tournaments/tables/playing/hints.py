"""The coach at a practice table, which is a casual game against a house player."""

from collections.abc import Iterable

from gin import Refusal
from gin.coach import advise
from tournaments.players.models import Player
from tournaments.tables.models import Seat, Table, TableState
from tournaments.tables.playing.loading import snapshot
from tournaments.tables.playing.play import Question


def is_practice(table: Table, seats: Iterable[Seat]) -> bool:
    return table.casual and any(seat.player.is_house for seat in seats)


def hint(table_id: int, player: Player) -> Question:
    """The coach's advice, as a question whose one answer makes the move."""
    loaded = snapshot(table_id)
    seat = loaded.seat_of(player)
    if seat is None or not is_practice(loaded.table, loaded.seats):
        raise Refusal("Hints are only for your own casual game against a house player.")
    view = loaded.view(seat.number)
    if view is None or not view.actions or loaded.table.state != TableState.PLAYING:
        raise Refusal("Ask for a hint when it is your turn.")
    advice = advise(view)
    return Question(advice.words, advice.reason, {"Do that": str(advice.move)})
