from celery import shared_task

from tournaments.club import clock
from tournaments.events.results import answers, deadlines
from tournaments.reviews.models import Case
from tournaments.toolkit.sweeps import sweep


@shared_task(name="close_appeals")
def close_appeals() -> None:
    sweep(deadlines.holds_due(clock.now()), deadlines.settle)
    sweep(Case.objects.filter(appeal_by__lte=clock.now()), answers.settle)
