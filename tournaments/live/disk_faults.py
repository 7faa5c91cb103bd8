"""On a full disk PostgreSQL can still rewrite the clock's row, though it cannot add a move.

So club time would run on against a player who cannot play. SQLite appends both to one log, and
there the tick fails by itself.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.cache import cache
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from redis import RedisError

from tournaments.club import clock

_DISK_FULL, _IO_ERROR = "53100", "58030"
_KEY = "disk-is-failing"
# Long enough for club time to go stale, and for a page to send its press again.
_LASTS = 2 * clock.STALE_AFTER


def are_recent() -> bool:
    return bool(cache.get(_KEY))


@contextmanager
def watched() -> Iterator[None]:
    connection_created.connect(_watch)
    try:
        yield
    finally:
        connection_created.disconnect(_watch)


def _watch(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "postgresql" and _note_faults not in connection.execute_wrappers:
        # First, because a temporary wrapper removes whichever is last.
        connection.execute_wrappers.insert(0, _note_faults)


def _note_faults(execute: Callable[..., Any], *query: Any) -> Any:
    try:
        return execute(*query)
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) in (_DISK_FULL, _IO_ERROR):
            # In the cache, so that every web process stops ticking.
            with suppress(RedisError):
                cache.set(_KEY, True, _LASTS.total_seconds())
        raise
