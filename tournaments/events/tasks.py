from celery import shared_task

from tournaments.club import clock
from tournaments.events.entries import check_in
from tournaments.events.results import deadlines
from tournaments.events.rounds import progress
from tournaments.events.scheduling import planning, recurrence
from tournaments.toolkit.sweeps import sweep


@shared_task(name="start_due_events")
def start_due_events() -> None:
    sweep(planning.due(clock.wall()), planning.start_if_due)


@shared_task(name="open_check_ins")
def open_check_ins() -> None:
    sweep(check_in.to_open(clock.wall()), check_in.open_window)


@shared_task(name="continue_series")
def continue_series() -> None:
    sweep(recurrence.due(clock.wall()), recurrence.make_due)


@shared_task(name="call_ready_matches")
def call_ready_matches() -> None:
    sweep(progress.with_ready_matches(), progress.call_ready_matches)


@shared_task(name="collect_reports")
def collect_reports() -> None:
    sweep(deadlines.due(clock.now()), deadlines.settle)


@shared_task(name="chase_matches_elsewhere")
def chase_matches_elsewhere() -> None:
    sweep(deadlines.reminders_due(clock.now()), deadlines.settle)
