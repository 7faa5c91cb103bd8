"""House players' turns. They see only their seat's view, and then move like anyone else."""

from contextlib import suppress
from datetime import datetime

from django.db.models import QuerySet

from gin.strategy import choose
from gin.view import view
from tournaments.tables import play
from tournaments.tables.models import Table
from tournaments.tables.sitting import snapshot


def due(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(house_due__lte=now)


def take_turn(table_id: int) -> None:
    """Draw and discard, thinking outside any transaction."""
    sitting = snapshot(table_id)
    # Stale means that another worker got there first.
    with suppress(play.Stale):
        while sitting.hand and (due_at := sitting.table.house_due) and due_at <= sitting.now:
            seat = sitting.seats[sitting.hand.turn]
            move = choose(view(sitting.hand, seat.number))
            sitting = play.make_move(table_id, seat.player, sitting.table.version, move)
