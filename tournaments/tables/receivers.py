from typing import Any

from django.dispatch import receiver

from tournaments.club.sweeps import sweep
from tournaments.players.signals import coming_back
from tournaments.tables.changes import settle_clocks
from tournaments.tables.models import IN_PLAY, Table


@receiver(coming_back)
def time_the_boot(player_ids: list[int], **signal: Any) -> None:
    """So that a boot pauses the turn timer even if no job ran while it lasted."""
    sweep(Table.objects.filter(state__in=IN_PLAY, seats__player__in=player_ids), settle_clocks)
