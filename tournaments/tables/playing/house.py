"""House players' turns. They see only their seat's view, and then move like anyone else."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db.models import QuerySet

from gin.strategy import Level, choose, choose_carelessly
from gin.view import view
from tournaments.players.models import Player
from tournaments.tables.models import Table
from tournaments.tables.playing import play
from tournaments.tables.playing.loading import snapshot

_careless: frozenset[int] = frozenset()


@contextmanager
def careless(players: Iterable[Player]) -> Iterator[None]:
    """Have these house players ignore the theme and its warning, in a simulation or a test."""
    global _careless
    before, _careless = _careless, frozenset(player.pk for player in players)
    try:
        yield
    finally:
        _careless = before


def due(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(house_due__lte=now)


def take_turn(table_id: int) -> None:
    """Draw and discard, thinking outside any transaction."""
    loaded = snapshot(table_id)
    # Stale means that another worker got there first.
    with suppress(play.Stale):
        while loaded.hand and (due_at := loaded.table.house_due) and due_at <= loaded.now:
            seat = loaded.seats[loaded.hand.turn]
            is_careless = seat.player_id in _careless
            think = choose_carelessly if is_careless else choose
            move = think(view(loaded.hand, seat.number), Level(loaded.table.house_level))
            version = loaded.table.version
            loaded = play.make_move(table_id, seat.player, version, move, confirmed=is_careless)
