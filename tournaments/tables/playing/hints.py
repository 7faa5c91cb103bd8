"""The coach at a practice table, which is a casual game against a house player."""

from collections.abc import Iterable

from gin import Refusal
from gin.coach import advise
from tournaments.players.models import Player
from tournaments.tables.models import Seat, Table, TableState
from tournaments.tables.playing.play import Question
from tournaments.tables.playing.sitting import snapshot


def is_practice(table: Table, seats: Iterable[Seat]) -> bool:
    return table.casual and any(seat.player.is_house for seat in seats)


def hint(table_id: int, player: Player) -> Question:
    """Its one answer makes the move."""
    sitting = snapshot(table_id)
    seat = sitting.seat_of(player)
    if seat is None or not is_practice(sitting.table, sitting.seats):
        raise Refusal("Hints are only for your own casual game against a house player.")
    view = sitting.view(seat.number)
    if view is None or not view.actions or sitting.table.state != TableState.PLAYING:
        raise Refusal("Ask for a hint when it is your turn.")
    advice = advise(view)
    return Question(advice.words, advice.reason, {"Do that": str(advice.move)})
