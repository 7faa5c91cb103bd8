"""The threads that do the sockets' database work.

Moves have a crew of their own, so that no page's rendering ever stands before one in a queue.
A thread takes what is waiting as one batch, and checks all of its sessions in one query.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.conf import settings
from django.db import close_old_connections

from tournaments.live import waking
from tournaments.live.feed import Feed

_IDLE_SECONDS = 1
"""After this, a thread gives its connection back to the pool."""


_tickets = count()


@dataclass(slots=True)
class _Job:
    place: tuple[bool, int]
    work: Callable[[], Any]
    feed: Feed | None
    one_at_a_time: threading.Lock
    done: asyncio.Future[Any]
    then: Callable[[Any], None] | None

    def __lt__(self, other: "_Job") -> bool:
        return self.place < other.place


class Crew:
    def __init__(self, name: str, threads: int, most_at_once: int) -> None:
        self._waiting: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._most_at_once = most_at_once
        self._unstarted = [
            threading.Thread(target=self._keep_working, name=name, daemon=True)
            for _ in range(threads)
        ]

    def run(
        self,
        work: Callable[[], Any],
        one_at_a_time: threading.Lock,
        feed: Feed | None = None,
        then: Callable[[Any], None] | None = None,
        is_urgent: bool = False,
    ) -> asyncio.Future[Any]:
        """`then` takes the result, on the event loop, in the order of that lock's work."""
        while self._unstarted:
            self._unstarted.pop().start()
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(
            _Job((not is_urgent, next(_tickets)), work, feed, one_at_a_time, done, then)
        )
        return done

    def _keep_working(self) -> None:
        while True:
            try:
                batch = [self._waiting.get(timeout=_IDLE_SECONDS)]
            except queue.Empty:
                _tidy_up()
                batch = [self._waiting.get()]
            with suppress(queue.Empty):
                while len(batch) < self._most_at_once:
                    batch.append(self._waiting.get_nowait())
            with waking.together() if batch[1:] else nullcontext():
                _work_through(batch)


def _work_through(batch: list[_Job]) -> None:
    feeds = [job.feed for job in batch if job.feed]
    try:
        sessions = dict(zip(feeds, Feed.read_sessions(feeds), strict=True))
    except Exception:
        # Each then reads its own, on a fresh connection.
        _tidy_up()
        sessions = {}
    for job in batch:
        with job.one_at_a_time:
            try:
                if job.feed in sessions:
                    job.feed.session_is(sessions[job.feed])
                _hand_back(job, job.work(), None)
            except Exception as error:
                _tidy_up()
                _hand_back(job, None, error)


def _hand_back(job: _Job, result: Any, error: Exception | None) -> None:
    def finish() -> None:
        if job.done.cancelled():
            return
        if error:
            job.done.set_exception(error)
            return
        if job.then:
            job.then(result)
        job.done.set_result(None if job.then else result)

    waking.call_on(job.done.get_loop(), finish)


def _tidy_up() -> None:
    with suppress(Exception):
        close_old_connections()


if settings.SOCKET_THREADS > 1:
    # A press may wait for a row's lock, and must keep no other press waiting with it.
    PRESSES = Crew("presses", settings.SOCKET_THREADS - 2, most_at_once=1)
    PUSHES = Crew("pushes", 1, most_at_once=64)
else:
    PRESSES = PUSHES = Crew("presses", 1, most_at_once=16)
PAGES = Crew("pages", 1, most_at_once=32)
