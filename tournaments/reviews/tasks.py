from celery import shared_task

from tournaments.club import clock
from tournaments.events.results import endings
from tournaments.reviews import appeals
from tournaments.toolkit.sweeps import sweep


@shared_task(name="close_appeals")
def close_appeals() -> None:
    sweep(endings.holds_due(clock.now()), endings.settle)
    sweep(appeals.due(clock.now()), appeals.settle)
