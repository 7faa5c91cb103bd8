from datetime import timedelta

import pytest
from django.db import OperationalError, connection

from tests.support.services import free_port
from tournaments.live.pages import LivePage
from tournaments.operations import banner, pulses
from tournaments.project.celery import QUEUES


@pytest.fixture(autouse=True)
def just_started(monkeypatch):
    monkeypatch.setattr(banner, "_watching_from", None)


def all_but(*silent):
    for name in pulses.PATIENCE.keys() - set(silent):
        pulses.record(name)


def troubles(client, path="/health/"):
    response = client.get(path)
    found = {part: text for part, text in response.json()["checks"].items() if text != "ok"}
    assert (response.status_code, response.json()["ok"]) == ((503, False) if found else (200, True))
    return found


@pytest.fixture
def probe(empty, client, caplog):
    """Django logs each 503 as an error."""
    caplog.set_level("CRITICAL", "django.request")
    return client


def test_every_queue_is_watched():
    assert set(pulses.PATIENCE) == {*QUEUES, pulses.BEAT}


def test_health_needs_no_club_and_no_session(probe, django_assert_max_num_queries):
    all_but()
    with django_assert_max_num_queries(3):
        assert troubles(probe) == {}
    assert not probe.cookies


def test_one_stuck_queue_is_named_and_is_no_fault_of_the_web_process(probe, empty):
    all_but()
    empty.advance(121)
    all_but("mail", "slow")
    assert list(troubles(probe)) == ["mail worker"]
    assert troubles(probe, "/health/?web") == {}


def test_signs_of_life_from_before_the_clock_was_set_back_count_for_nothing(probe, empty):
    all_but()
    empty.time -= timedelta(hours=1)
    assert set(troubles(probe)) == {"clock", "beat", *(f"{queue} worker" for queue in QUEUES)}
    empty.advance(0)
    all_but()
    assert troubles(probe) == {}


def test_each_missing_service_says_what_to_do_and_names_no_address(probe, settings):
    settings.REDIS_URL = f"redis://:secret@127.0.0.1:{free_port()}/0"
    found = troubles(probe)
    assert found["layer"] == "Redis does not answer. Start it, or correct REDIS_URL."
    assert "Start `upcard beat`" in found["beat"]
    assert "until beat runs" in found["timers worker"]
    pulses.record(pulses.BEAT)
    assert "Start `upcard worker`" in troubles(probe)["timers worker"]


def test_health_answers_while_the_database_is_down(probe):
    def down(*query):
        raise OperationalError("at a private address")

    with connection.execute_wrapper(down):
        (trouble,) = troubles(probe).values()
    assert "private" not in trouble


def test_staff_alone_are_told_while_the_timers_are_stopped(
    time, tess, mae, signed_in, django_assert_num_queries
):
    def is_told(player):
        return "The timers are not running" in signed_in(player).get("/tournaments/").text

    banner.start_watching()
    assert not is_told(tess)
    time.advance(21)
    assert (is_told(tess), is_told(mae)) == (True, False)
    with django_assert_num_queries(0):
        banner.region(LivePage(mae)).render()
    pulses.record(pulses.TIMERS)
    assert not is_told(tess)
