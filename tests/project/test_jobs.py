from collections import Counter
from types import SimpleNamespace

import pytest

from tournaments.operations import pulses
from tournaments.project import celery
from tournaments.project.celery import JOBS, QUEUES, make_app


@pytest.fixture
def steady(empty, monkeypatch):
    """The workers' own clock, which nobody can set."""
    steady = SimpleNamespace(seconds=0, monotonic=lambda: steady.seconds)
    monkeypatch.setattr(celery, "time", steady)
    return steady


def test_the_timers_are_real_tasks_that_run_every_second():
    app = make_app()
    assert not app.conf.task_always_eager
    timers = {job.task.name for job in JOBS if (job.queue, job.every_seconds) == ("timers", 1)}
    assert {
        "enforce_turn_timers",
        "enforce_boot_timers",
        "collect_reports",
        "start_due_events",
    } <= timers
    assert all(job.task.name in app.tasks for job in JOBS)


@pytest.mark.parametrize("queue", QUEUES)
def test_each_job_keeps_its_pace_while_the_wall_clock_goes_back(queue, steady, empty, monkeypatch):
    runs = Counter()
    monkeypatch.setattr(celery, "_run", lambda job: runs.update([job]) or False)
    tick = celery.on_tick(queue)
    while steady.seconds < 3600:
        steady.seconds += QUEUES[queue]
        empty.time -= pulses.PATIENCE[queue]
        tick()
    for job in (job for job in JOBS if job.queue == queue):
        # It may run as much as a tick early, and is never late.
        soonest = max(job.every_seconds - QUEUES[queue], QUEUES[queue])
        assert 3600 // job.every_seconds <= runs[job] <= 3600 // soonest, job.task.name


def test_a_failing_job_stops_no_other_and_its_queue_is_reported(steady, monkeypatch, caplog):
    ran, tick = [], celery.on_tick("timers")
    first, *_, last = (job.task for job in JOBS if job.queue == "timers")
    monkeypatch.setattr(last, "run", lambda: ran.append(True))
    with monkeypatch.context() as patch:
        patch.setattr(first, "run", lambda: 1 / 0)
        tick()
    assert (ran, "timers" in pulses.silent()) == ([True], True)
    assert f"The job {first.name} failed" in caplog.text
    caplog.clear()
    tick()
    assert "timers" not in pulses.silent()
