from typing import Any

from django.dispatch import receiver

from tournaments.casual import banner
from tournaments.tables import signals
from tournaments.tables.models import Seat


@receiver([signals.table_progressed, signals.match_ended])
def show_the_progress(table_id: int, **signal: Any) -> None:
    seats = Seat.objects.filter(table=table_id, table__casual=True)
    if player_ids := list(seats.values_list("player", flat=True)):
        banner.changed(*player_ids)
