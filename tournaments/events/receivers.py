from typing import Any

from django.dispatch import receiver

from tournaments.club import broadcast
from tournaments.events import endings, news
from tournaments.events.models import Match
from tournaments.tables import signals

_MOST_MATCHES_TO_PUSH = 64


@receiver(signals.match_ended)
def take_in_the_outcome(table_id: int, **signal: Any) -> None:
    for match_id in Match.objects.filter(table=table_id).values_list("pk", flat=True):
        endings.settle(match_id)


@receiver(signals.table_progressed)
def show_the_progress(table_id: int, **signal: Any) -> None:
    for match in Match.objects.filter(table=table_id).select_related("stage", "first", "second"):
        news.match_changed(match)
        # A big field's tables would keep its pages rendering without a break. They get this
        # with their next heartbeat.
        is_small = not match.stage.matches.filter(number__gt=_MOST_MATCHES_TO_PUSH).exists()
        regions = news.OF_PLAY if is_small else ("needs",)
        broadcast.changed(news.group(match.stage.tournament_id), *regions)
