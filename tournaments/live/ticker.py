"""While a web process is up, it advances club time and stores presence once a second."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, close_old_connections, connection
from redis import RedisError

from tournaments.club import clock
from tournaments.live import disk_faults, receipts
from tournaments.players import presence

logger = logging.getLogger(__name__)


@contextmanager
def ticking() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_tick_until, args=[stop], name="ticker", daemon=True)
    thread.start()
    try:
        with disk_faults.watched():
            yield
    finally:
        stop.set()
        thread.join(timeout=1)


def _tick_until(stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            # This asks Redis. Without it no socket opens, so that is downtime too.
            if disk_faults.are_recent():
                logger.warning("The club's clock is stopped: the database's disk is full or faulty")
            else:
                clock.tick()
                presence.store_renewals()
            receipts.share()
        except (DatabaseError, RedisError) as error:
            logger.warning("The club's clock could not tick: %s", error)
        except Exception:
            logger.exception("The club's clock could not tick")
        close_old_connections()
        stop.wait(1)
    connection.close()
