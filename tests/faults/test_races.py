"""Two things at one moment, on connections of their own. PostgreSQL has the real row locks."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection, transaction

from tests.support.club import (
    called,
    chat_of,
    fresh,
    members,
    moves,
    pass_time,
    play_out,
    ruleset_data,
    started,
    together,
)
from tests.support.services import wait_until
from tournaments.club import clock
from tournaments.events.models import Result
from tournaments.events.results import reports
from tournaments.tables.models import Ending, Move
from tournaments.tables.tasks import enforce_turn_timers

ALREADY = "That match has its result already."


@pytest.fixture
def last_second(time, table, mae, otis):
    """Mae has drawn and spent her extension, and forfeits unless she discards within a second."""
    moves(table, mae, "take")
    pass_time(time, 104, [mae, otis])
    return fresh(table)


@contextmanager
def ahead_of(work):
    """The block's transaction stays open until `work`, on another connection, waits for it."""
    outcome = []

    def is_waiting():
        with connection.cursor() as cursor:
            # The view has the locks of every database, and so of the tests that run alongside.
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            yield outcome
            behind = pool.submit(together, work)
            wait_until(is_waiting, "the other connection to wait for the lock")
        outcome += behind.result()


@pytest.mark.postgresql
def test_a_move_that_has_the_lock_as_its_deadline_passes_stands(time, last_second, mae, otis):
    def overdue():
        assert fresh(last_second).deadline <= clock.now()
        enforce_turn_timers.run()

    pass_time(time, 1, [mae, otis], jobs=False)
    time.time -= timedelta(seconds=1)
    with ahead_of(overdue):
        moves(last_second, mae, "discard Qh")
        time.time += timedelta(seconds=1)
    assert (fresh(last_second).ending, Move.objects.count()) == ("", 2)


@pytest.mark.postgresql
def test_a_move_that_waits_behind_its_timeout_is_refused(time, last_second, mae, otis):
    pass_time(time, 1, [mae, otis], jobs=False)
    with ahead_of(lambda: moves(last_second, mae, "discard Qh")) as refusals:
        enforce_turn_timers.run()
    assert list(map(str, refusals)) == ["This match is over."]
    assert (fresh(last_second).ending, Move.objects.count()) == (Ending.TIMEOUT, 1)


def test_a_move_that_gets_in_before_the_first_tick_is_not_charged_for_the_outage(
    time, last_second, mae
):
    time.time += timedelta(minutes=11)
    moves(last_second, mae, "discard Qh")
    clock.tick()
    assert fresh(last_second).deadline - clock.now() == timedelta(seconds=45)


@pytest.mark.postgresql
def test_both_players_reporting_at_once_give_one_result(time, rig, mae, otis):
    (match,) = called(started([mae, otis], data=ruleset_data("no-knock", game_target=25)))
    play_out(time, match)
    with ahead_of(lambda: reports.report(match.pk, otis)) as refusals:
        reports.report(match.pk, mae)
    assert (list(map(str, refusals)), Result.objects.get().said_by) == ([ALREADY], mae)
    assert sum(line.startswith("Champion") for line in chat_of(mae)) == 1


@pytest.mark.postgresql
def test_both_semi_finals_reported_at_once_call_one_final(time, rig):
    tournament = started(members(4))
    one, other = called(tournament)
    (first, beaten), (second, also_beaten) = play_out(time, one), play_out(time, other)
    with ahead_of(lambda: reports.report(other.pk, also_beaten)) as refusals:
        reports.report(one.pk, beaten)
    (final,) = called(tournament)
    assert (refusals, set(final.player_ids)) == ([None], {first.pk, second.pk})
