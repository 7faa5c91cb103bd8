from django.core.exceptions import PermissionDenied
from django.http import Http404

from tournaments.players.models import Player
from tournaments.tables.models import Table
from tournaments.tables.playing.loading import read_table
from tournaments.toolkit.bulk import fetch

_SEATS = "SELECT player_id, number FROM tables_seat WHERE table_id = %s"


def admit(player: Player, table_id: int) -> tuple[Table, int | None]:
    """The table and this player's seat at it, which is None for a watcher."""
    try:
        table = read_table(table_id)
    except Table.DoesNotExist as error:
        raise Http404 from error
    seat = dict(fetch(_SEATS, table_id)).get(player.pk)
    if seat is None and not table.watchers:
        raise PermissionDenied("This table does not allow watchers.")
    return table, seat
