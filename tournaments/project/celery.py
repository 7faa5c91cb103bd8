"""The jobs: what runs how often on which queue, and the threads that run workers and beat."""

import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from celery import Celery
from celery.beat import Scheduler, Service
from celery.signals import task_success
from django.conf import settings
from django.db import close_old_connections

from tournaments.builder import tasks as builder
from tournaments.club import tasks as club
from tournaments.conduct import tasks as conduct
from tournaments.events import tasks as events
from tournaments.membership import tasks as membership
from tournaments.notices import tasks as notices
from tournaments.operations import pulses
from tournaments.operations import tasks as operations
from tournaments.reviews import tasks as reviews
from tournaments.standings import tasks as standings
from tournaments.tables import tasks as tables


@dataclass(frozen=True)
class Job:
    task: Any
    queue: str
    every_seconds: float = 1


# Each queue has its own worker, so that nothing slow delays a clock.
JOBS = (
    Job(tables.enforce_boot_timers, "timers"),
    Job(tables.enforce_turn_timers, "timers"),
    Job(events.collect_reports, "timers"),
    Job(events.start_due_events, "timers"),
    Job(events.call_ready_matches, "timers"),
    Job(events.chase_matches_elsewhere, "timers"),
    Job(reviews.close_appeals, "timers"),
    Job(tables.move_house_players, "house"),
    Job(standings.keep_standings, "standings"),
    Job(builder.sample_themes, "slow", every_seconds=2),
    Job(events.open_check_ins, "slow", every_seconds=5),
    Job(events.continue_series, "slow", every_seconds=60),
    Job(conduct.finish_withdrawals, "slow", every_seconds=60),
    Job(membership.finish_departures, "slow", every_seconds=60),
    Job(club.clear_expired_sessions, "slow", every_seconds=3600),
    Job(notices.clear_old_notices, "slow", every_seconds=3600),
    Job(notices.send_mail, "mail", every_seconds=3),
    Job(membership.forget_old_requests, "slow", every_seconds=3600),
    Job(operations.back_up_nightly, "slow", every_seconds=300),
)
QUEUES = tuple(dict.fromkeys(job.queue for job in JOBS))
_QUEUE_OF = {job.task.name: job.queue for job in JOBS}


class _PulsingScheduler(Scheduler):
    """Beat's default scheduler would write a file into the working directory."""

    def tick(self, *args: Any, **options: Any) -> Any:
        wait = super().tick(*args, **options)
        # Only between rounds, so that a busy database delays no job that is due.
        if wait:
            pulses.record(pulses.BEAT)
            close_old_connections()
        return wait


def _record_pulse(sender: Any, **signal: Any) -> None:
    pulses.record(_QUEUE_OF[sender.name])


def make_app() -> Celery:
    """A worker narrows its whole app to its queue, so each worker thread needs its own app."""
    app = Celery("upcard", set_as_current=False)
    app.conf.update(
        broker_url=settings.REDIS_URL or "memory://localhost",
        broker_transport_options={} if settings.REDIS_URL else {"polling_interval": 0.1},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        timezone="UTC",
        task_ignore_result=True,
        worker_enable_remote_control=False,
        # Without its event loop a worker acknowledges late, and a prefetch limit would stall it.
        worker_prefetch_multiplier=0,
        beat_schedule={
            job.task.name: {
                "task": job.task.name,
                "schedule": job.every_seconds,
                # A late tick is dropped, because the next one finds the same rows.
                "options": {"queue": job.queue, "expires": 2 * job.every_seconds},
            }
            for job in JOBS
        },
    )
    if not settings.DATABASE_URL:
        # Opening SQLite reads its whole schema, which costs more than most jobs do.
        app.conf["CELERY_DB_REUSE_MAX"] = 1000
    return app


def start_workers() -> list[threading.Thread]:
    task_success.connect(_record_pulse)
    workers: list[Any] = [
        make_app().WorkController(
            hostname=f"{queue}@{socket.gethostname()}",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            # Celery has one event loop for the whole process, which threads cannot share.
            use_eventloop=False,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        for queue in QUEUES
    ]
    return [_thread(worker.hostname, worker.start) for worker in workers]


def start_beat() -> threading.Thread:
    beat = Service(make_app(), max_interval=1, scheduler_cls=_PulsingScheduler)
    return _thread("beat", beat.start)


def _thread(name: str, run: Callable[[], object]) -> threading.Thread:
    # A job's work is in transactions that a later sweep repeats, so it may be cut off at exit.
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
