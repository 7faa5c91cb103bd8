import asyncio
import threading
from functools import partial

import pytest

from tournaments.live import waking

PATIENCE = 10


@pytest.fixture
def loop():
    running = asyncio.new_event_loop()
    thread = threading.Thread(target=running.run_forever)
    thread.start()
    yield running
    running.call_soon_threadsafe(running.stop)
    thread.join()
    running.close()


@pytest.fixture
def no_alarm(monkeypatch):
    monkeypatch.setattr(waking, "LONGEST_WAIT_SECONDS", 3600)


def catch_up(loop):
    asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop).result(PATIENCE)


def test_work_waits_for_the_end_of_the_block(loop, no_alarm):
    done = []
    with waking.together():
        for number in range(3):
            waking.call_on(loop, partial(done.append, number))
        catch_up(loop)
        assert done == []
    catch_up(loop)
    assert done == [0, 1, 2]


def test_another_threads_later_work_does_not_overtake_it(loop, no_alarm):
    done = []
    with waking.together():
        waking.call_on(loop, partial(done.append, "older table"))
        other = threading.Thread(target=waking.call_on, args=[loop, partial(done.append, "newer")])
        other.start()
        other.join()
        catch_up(loop)
        assert done == ["older table", "newer"]


def test_a_block_that_is_stuck_holds_nothing_back_for_long(loop):
    with waking.together():
        for _ in range(2):
            done = threading.Event()
            waking.call_on(loop, done.set)
            assert done.wait(PATIENCE)


def test_a_failure_loses_none_of_the_other_work(loop, no_alarm, caplog):
    done = []

    def fail_midway():
        with waking.together():
            waking.call_on(loop, lambda: 1 / 0)
            waking.call_on(loop, partial(done.append, "next"))
            raise KeyError

    with pytest.raises(KeyError):
        fail_midway()
    catch_up(loop)
    assert done == ["next"]
    assert "ZeroDivisionError" in caplog.text
