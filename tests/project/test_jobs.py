from datetime import UTC, datetime, timedelta

from celery.schedules import schedule

from tournaments.project.celery import make_app


def test_the_jobs_are_real_tasks_that_beat_sends_every_second():
    app = make_app()
    assert not app.conf.task_always_eager
    timers = {
        name: job
        for name, job in app.conf.beat_schedule.items()
        if job["options"]["queue"] == "timers"
    }
    assert {
        "enforce_turn_timers",
        "enforce_boot_timers",
        "collect_reports",
        "start_due_events",
    } <= set(timers)
    assert all(name in app.tasks and job["options"]["expires"] == 2 for name, job in timers.items())


def test_beat_keeps_ticking_while_the_clubs_clocks_go_back():
    app = make_app()
    assert app.now().utcoffset() == timedelta()
    for minute in range(180):
        last = datetime(2027, 11, 7, 5, tzinfo=UTC) + timedelta(minutes=minute)
        every = app.conf.beat_schedule["enforce_boot_timers"]["schedule"]
        tick = schedule(every, app=app, nowfun=lambda last=last: last + timedelta(seconds=1))
        assert tick.is_due(last) == (True, 1)
