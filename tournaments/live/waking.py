"""Passing work from a thread to an event loop.

Each time that the loop is woken, it and the thread take the interpreter from each other again and
again. So a thread with a backlog wakes it once for several pieces of work.
"""

import logging
import threading
from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakKeyDictionary

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 0.1


class _Inbox:
    """All threads share it, so that putting off a wake-up never changes the order."""

    def __init__(self) -> None:
        self.waiting: deque[Callable[[], object]] = deque()
        self.has_alarm = False

    def empty(self) -> None:
        while self.waiting:
            try:
                self.waiting.popleft()()
            except Exception:
                logger.exception("Work that a thread passed on has failed")

    def ring(self) -> None:
        self.has_alarm = False
        self.empty()


class _ThisThread(threading.local):
    owes: dict[AbstractEventLoop, _Inbox] | None = None


_inboxes: WeakKeyDictionary[AbstractEventLoop, _Inbox] = WeakKeyDictionary()
_this_thread = _ThisThread()


def call_on(loop: AbstractEventLoop, work: Callable[[], object]) -> None:
    """From any thread. Work is done in the order of these calls."""
    inbox = _inboxes.get(loop) or _inboxes.setdefault(loop, _Inbox())
    inbox.waiting.append(work)
    if _this_thread.owes is None:
        _wake(loop, inbox.empty)
        return
    _this_thread.owes[loop] = inbox
    if not inbox.has_alarm:
        inbox.has_alarm = True
        _wake(loop, lambda: loop.call_later(LONGEST_WAIT_SECONDS, inbox.ring))


@contextmanager
def together() -> Iterator[None]:
    """What this thread passes on waits for the end of the block, or for the longest wait."""
    owes = _this_thread.owes = {}
    try:
        yield
    finally:
        _this_thread.owes = None
        for loop, inbox in owes.items():
            _wake(loop, inbox.empty)


def _wake(loop: AbstractEventLoop, callback: Callable[[], object]) -> None:
    # The loop is closed once the server has stopped.
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(callback)
