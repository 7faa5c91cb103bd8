from datetime import datetime

from celery import shared_task
from django.db.models import QuerySet

from tournaments.club import clock
from tournaments.events.results import answers, deadlines
from tournaments.reviews.models import Case
from tournaments.toolkit.sweeps import sweep_often


@shared_task(name="close_appeals")
def close_appeals() -> None:
    sweep_often(deadlines.holds_due, deadlines.settle, clock.now())
    sweep_often(_past_appeal, answers.settle, clock.now())


def _past_appeal(now: datetime) -> QuerySet[Case]:
    return Case.objects.filter(appeal_by__lte=now)
