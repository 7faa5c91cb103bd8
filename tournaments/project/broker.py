"""Where ticks wait for their workers: in Redis, or in embedded mode in this process."""

import ssl
import threading
from typing import Any

from celery import Celery
from django.conf import settings
from kombu.transport import memory

TICK = "tick"

_has_tick: dict[str, threading.Event] = {}


class InProcess(memory.Transport):
    """Kombu's memory transport, but a worker sleeps until it is sent a tick, and never polls."""

    client: Any

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        has_tick = _has_tick.setdefault(self.client.transport_options["queue"], threading.Event())
        has_tick.wait()
        has_tick.clear()
        super().drain_events(connection, timeout=0)


def send_tick(app: Celery, producer: Any, queue: str) -> None:
    """A queue holds one tick at most, so none pile up while its worker is busy or away."""
    producer.channel.queue_purge(queue)
    app.send_task(TICK, queue=queue, producer=producer, ignore_result=True)
    _has_tick.setdefault(queue, threading.Event()).set()


def options(queue: str) -> dict[str, Any]:
    """Celery's settings for the worker of this queue, or with no queue for beat."""
    if not settings.REDIS_URL:
        return {
            "broker_url": "memory://localhost",
            "broker_transport": f"{__name__}:InProcess",
            "broker_transport_options": {"queue": queue},
        }
    # Left to itself, Celery accepts any certificate.
    checked = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    return {
        "broker_url": settings.REDIS_URL,
        "broker_use_ssl": settings.REDIS_URL.startswith("rediss://") and checked,
        # Without these, a Redis that vanished from the network would be waited for without end.
        "broker_transport_options": {"socket_timeout": 10, "socket_keepalive": True},
    }
