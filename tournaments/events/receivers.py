from typing import Any

from django.dispatch import receiver

from tournaments.club import broadcast
from tournaments.events import endings, news
from tournaments.events.models import Match
from tournaments.tables import signals


@receiver(signals.match_ended)
def take_in_the_outcome(table_id: int, **signal: Any) -> None:
    for match_id in Match.objects.filter(table=table_id).values_list("pk", flat=True):
        endings.settle(match_id)


@receiver(signals.table_progressed)
def show_the_progress(table_id: int, **signal: Any) -> None:
    for match in Match.objects.filter(table=table_id).select_related("stage", "first", "second"):
        news.match_changed(match)
        broadcast.changed(news.group(match.stage.tournament_id), *news.OF_PLAY)
