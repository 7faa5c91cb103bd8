from typing import Any

from django.dispatch import receiver

from tournaments.players.signals import coming_back
from tournaments.tables import signals, talk
from tournaments.tables.clocks import pauses
from tournaments.tables.models import IN_PLAY, Table
from tournaments.tables.playing.changes import settle_clocks
from tournaments.toolkit.sweeps import sweep, sweep_often


@receiver(coming_back)
def time_the_boot(player_ids: list[int], **signal: Any) -> None:
    """Settle returning players' tables, so that a boot counts even if no job ran during it."""
    sweep(Table.objects.filter(state__in=IN_PLAY, seats__player__in=player_ids), settle_clocks)


@receiver([signals.table_called, signals.match_ended])
def pause_or_resume_casual_games(**signal: Any) -> None:
    sweep_often(pauses.due, settle_clocks)


@receiver(signals.match_ended)
def show_what_the_watchers_said(table_id: int, **signal: Any) -> None:
    talk.tell_pages(table_id, seats=(0, 1))
