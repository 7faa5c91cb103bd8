import socket
from datetime import timedelta

import pytest

from gin import Refusal
from tests.support.club import chat_of, fresh, moves, pass_time
from tests.support.services import wait_until
from tournaments.club import clock
from tournaments.tables.models import Ending, Move
from tournaments.tables.playing.changes import settle_clocks


def extensions(table):
    return [seat.extension_used for seat in table.seats.all()]


def test_the_first_overrun_gives_a_minute_and_tells_the_td(time, table, mae, otis):
    pass_time(time, 44, [mae, otis])
    assert extensions(table) == [False, False]
    pass_time(time, 1, [mae, otis])
    assert extensions(table) == [True, False]
    assert fresh(table).deadline - clock.now() == timedelta(minutes=1)
    assert chat_of(otis) == ["Extension: Mae gets 1 minute. For the TD: Test."]


def test_running_out_again_in_a_later_turn_forfeits(time, table, mae, otis):
    pass_time(time, 50, [mae, otis])
    moves(table, mae, "pass")
    moves(table, otis, "pass")
    pass_time(time, 45, [mae, otis])
    assert (fresh(table).ending, fresh(table).winner) == (Ending.TIMEOUT, 1)


def test_the_timer_covers_a_whole_turn(time, table, mae, otis):
    pass_time(time, 30, [mae, otis])
    assert moves(table, mae, "take").deadline == table.deadline
    assert moves(table, mae, "discard Qh").deadline - clock.now() == timedelta(seconds=45)


def test_a_late_move_loses_to_the_deadline_before_any_job_has_run(time, table, mae, otis):
    pass_time(time, 105, [mae, otis], jobs=False)
    with pytest.raises(Refusal, match="match is over"):
        moves(table, mae, "take")
    assert (fresh(table).ending, Move.objects.count()) == (Ending.TIMEOUT, 0)


def test_a_move_just_after_the_first_deadline_spends_the_extension_and_stands(
    time, table, mae, otis
):
    pass_time(time, 46, [mae, otis], jobs=False)
    moves(table, mae, "take")
    assert (extensions(table), Move.objects.count()) == ([True, False], 1)


def test_an_old_tick_does_nothing_when_the_player_is_on_turn_again(time, table, mae, otis):
    pass_time(time, 40, [mae, otis])
    moves(table, mae, "pass")
    version = moves(table, otis, "pass").version
    pass_time(time, 10, [mae, otis], jobs=False)
    settle_clocks(table.pk)
    assert (fresh(table).version, extensions(table)) == (version, [False, False])


def test_an_old_tick_does_nothing_after_the_deadline_was_extended(time, table, mae, otis):
    pass_time(time, 45, [mae, otis])
    version = fresh(table).version
    settle_clocks(table.pk)
    assert (fresh(table).version, len(chat_of(mae))) == (version, 1)


def test_a_timeout_is_recorded_once_even_if_its_broadcast_fails(
    time, table, mae, otis, settings, caplog
):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{nobody_listens.getsockname()[1]}"
        pass_time(time, 60, [mae, otis])
        wait_until(lambda: "broadcasts were lost" in caplog.text, "the warning")
    assert (extensions(table), len(chat_of(mae))) == ([True, False], 1)
    assert "spades" not in caplog.text
