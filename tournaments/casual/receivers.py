from typing import Any

from django.dispatch import receiver

from tournaments.casual import banner
from tournaments.tables import signals
from tournaments.toolkit.bulk import fetch

_CASUAL_PLAYERS = """
    SELECT player_id FROM tables_seat JOIN tables_table ON tables_table.id = table_id
    WHERE table_id = %s AND casual
"""


@receiver([signals.table_progressed, signals.match_ended])
def show_the_progress(table_id: int, **signal: Any) -> None:
    if seats := fetch(_CASUAL_PLAYERS, table_id):
        banner.changed(*(player_id for (player_id,) in seats))
