from celery import shared_task

from tournaments.club import clock
from tournaments.club.sweeps import sweep
from tournaments.events import endings, progress, scheduling


@shared_task(name="start_due_events")
def start_due_events() -> None:
    sweep(scheduling.due(clock.wall()), scheduling.start_if_due)


@shared_task(name="call_ready_matches")
def call_ready_matches() -> None:
    sweep(progress.with_ready_matches(), progress.call_ready_matches)


@shared_task(name="collect_reports")
def collect_reports() -> None:
    sweep(endings.due(clock.now()), endings.settle)
