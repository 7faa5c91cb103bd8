"""While a web process is up and well, it advances club time and stores presence once a second.

A process that cannot serve its players stops the clock for all, by a note in the shared cache.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any

from channels.db import database_sync_to_async
from django.core.cache import cache
from django.db import DatabaseError, OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from redis import RedisError

from tournaments.club import clock
from tournaments.live import hub
from tournaments.players import presence
from tournaments.toolkit import broadcast

logger = logging.getLogger(__name__)

TOO_SLOW_SECONDS = 3
TOO_SLOW, DISK_FAULT = "the server is too slow to answer", "the database’s disk is full or faulty"
# Long enough for every page that gave up to have come back.
_STOPS_FOR_SECONDS = 10
_STAFF_ARE_TOLD_FOR_SECONDS = 10 * 60


def last_outage() -> tuple[datetime, str] | None:
    """When a running server lately stopped the clock, and why."""
    with suppress(RedisError):
        outage: tuple[datetime, str] | None = cache.get("last-outage")
        return outage
    return None


async def keep_ticking() -> None:
    thread, late = ThreadPoolExecutor(1, "ticker"), 0.0
    tick = database_sync_to_async(_tick, thread_sensitive=False, executor=thread)
    for second in count():
        await tick(max(late, hub.current.delay if hub.current else 0), second)
        due = time.monotonic() + 1
        await asyncio.sleep(1)
        late = time.monotonic() - due


def _tick(delay: float, second: int) -> None:
    try:
        if delay > TOO_SLOW_SECONDS:
            _stop_the_clock(TOO_SLOW)
        # This asks Redis. Without it no job runs and no news crosses, so that is downtime too.
        if cache.get("outage"):
            clock.stand_still()
        else:
            clock.tick()
        presence.store_renewals()
        if second % 600 == 599:
            broadcast.forget_the_oldest()
    except (DatabaseError, RedisError) as error:
        logger.warning("The club's clock could not tick: %s", error)
    except Exception:
        logger.exception("The club's clock could not tick")


def _stop_the_clock(because: str) -> None:
    if not cache.get("outage"):
        logger.warning(
            "The club's clock is stopped, so that this counts against nobody: %s", because
        )
    cache.set("outage", True, _STOPS_FOR_SECONDS)
    cache.set("last-outage", (clock.wall(), because), _STAFF_ARE_TOLD_FOR_SECONDS)


def watch_the_disk(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """On a full disk PostgreSQL can still rewrite the clock's row, though it cannot add a move."""
    if connection.vendor == "postgresql" and _note_faults not in connection.execute_wrappers:
        # First, because a temporary wrapper removes whichever is last.
        connection.execute_wrappers.insert(0, _note_faults)


def _note_faults(execute: Callable[..., Any], *query: Any) -> Any:
    try:
        return execute(*query)
    except OperationalError as error:
        # The disk is full, or it failed.
        if getattr(error.__cause__, "sqlstate", None) in ("53100", "58030"):
            with suppress(RedisError):
                _stop_the_clock(DISK_FAULT)
        raise
