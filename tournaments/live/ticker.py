"""While a web process is up, it advances club time and stores presence once a second."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.cache import cache
from django.db import DatabaseError, OperationalError, close_old_connections, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from redis import RedisError

from tournaments.club import clock
from tournaments.players import presence

logger = logging.getLogger(__name__)

_DISK_FAULTS = ("53100", "58030")
"""PostgreSQL's disk_full and io_error."""
_DISK_IS_FAILING = "disk-is-failing"
# Long enough for club time to go stale, and for a page to send its press again.
_DISK_FAULT_LASTS = 2 * clock.STALE_AFTER


@contextmanager
def ticking() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_tick_until, args=[stop], name="ticker", daemon=True)
    connection_created.connect(_watch_the_disk)
    thread.start()
    try:
        yield
    finally:
        connection_created.disconnect(_watch_the_disk)
        stop.set()
        thread.join(timeout=1)


def _tick_until(stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            # Without Redis, which holds this cache, no socket opens: that is downtime too.
            if cache.get(_DISK_IS_FAILING):
                logger.warning("The club's clock is stopped: the database's disk is full or faulty")
            else:
                clock.tick()
                presence.store_renewals()
        except (DatabaseError, RedisError) as error:
            logger.warning("The club's clock could not tick: %s", error)
        except Exception:
            logger.exception("The club's clock could not tick")
        close_old_connections()
        stop.wait(1)
    connection.close()


def _watch_the_disk(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """On a full disk PostgreSQL can still rewrite the clock's row, though it cannot add a move.

    SQLite appends both to one log, so there the tick fails too.
    """
    if connection.vendor == "postgresql" and _note_disk_faults not in connection.execute_wrappers:
        # First, because a temporary wrapper removes whichever is last.
        connection.execute_wrappers.insert(0, _note_disk_faults)


def _note_disk_faults(execute: Callable[..., Any], *query: Any) -> Any:
    try:
        return execute(*query)
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) in _DISK_FAULTS:
            # In the cache, so that every web process stops ticking.
            with suppress(RedisError):
                cache.set(_DISK_IS_FAILING, True, _DISK_FAULT_LASTS.total_seconds())
        raise
