from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from tournaments.players.models import Player
from tournaments.tables.models import Table


def admit(player: Player, table_id: int) -> tuple[Table, int | None]:
    """The table and this player's seat at it, which is None for a watcher."""
    table = get_object_or_404(Table, pk=table_id)
    seat = table.seats.filter(player=player).values_list("number", flat=True).first()
    if seat is None and not table.watchers:
        raise PermissionDenied("This table does not allow watchers.")
    return table, seat
