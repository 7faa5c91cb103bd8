from celery import shared_task

from tournaments.club import clock
from tournaments.club.sweeps import sweep
from tournaments.events import endings
from tournaments.reviews import appeals


@shared_task(name="close_appeals")
def close_appeals() -> None:
    sweep(endings.holds_due(clock.now()), endings.settle)
    sweep(appeals.due(clock.now()), appeals.settle)
