"""Whether each part that a club needs is working, and what to do about one that is not."""

from dataclasses import dataclass

import redis
from django.conf import settings
from django.db import DatabaseError

from tournaments.club import clock
from tournaments.club.models import Clock
from tournaments.live import ticker
from tournaments.operations import pulses

_RESTART = "Start `upcard serve` afresh, and read what it prints."
_IF_RUNNING = "If it is running, read what it prints, and check its computer’s clock."


@dataclass(frozen=True)
class Finding:
    part: str
    trouble: str = ""
    """Anyone may read it, so it names no host, path or member."""


def of_web() -> list[Finding]:
    """What one web process needs in order to answer."""
    return [_database(), layer()]


def of_everything() -> list[Finding]:
    database = _database()
    return [database, layer()] if database.trouble else [database, layer(), _clock(), *_jobs()]


def database_advice() -> str:
    if settings.DATABASE_URL:
        return "PostgreSQL does not answer. Start it, or correct DATABASE_URL."
    return "The database cannot be read. Check the disk, or restore a backup."


def _database() -> Finding:
    try:
        Clock.objects.exists()
    except DatabaseError:
        return Finding("database", database_advice())
    return Finding("database")


def layer() -> Finding:
    if not settings.REDIS_URL:
        return Finding("layer")
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2
        ) as server:
            server.publish("upcard-health", "")
    except (redis.RedisError, ValueError):
        return Finding("layer", "Redis does not answer. Start it, or correct REDIS_URL.")
    return Finding("layer")


def _clock() -> Finding:
    lately = clock.wall() - clock.STALE_AFTER, clock.wall() + clock.STALE_AFTER
    if Clock.objects.filter(ticked_at__range=lately).exists():
        return Finding("clock")
    if outage := ticker.last_outage():
        return Finding("clock", f"The club’s clock was stopped, because {outage[1]}.")
    return Finding(
        "clock",
        "The club’s clock stands still. Start `upcard serve`; if it is running, check that the "
        "disk has room.",
    )


def _jobs() -> list[Finding]:
    silent = pulses.silent()
    if pulses.BEAT in silent:
        remedy = f"Start `upcard beat`. {_IF_RUNNING}" if settings.REDIS_URL else _RESTART
        beat = Finding("beat", f"No ticks are being sent. {remedy}")
        idle = "It is sent no jobs until beat runs."
    else:
        remedy = f"Start `upcard worker`. {_IF_RUNNING}" if settings.REDIS_URL else _RESTART
        beat = Finding("beat")
        idle = f"Its jobs have stopped, or are failing. {remedy}"
    queues = [name for name in pulses.PATIENCE if name != pulses.BEAT]
    return [beat, *(Finding(f"{name} worker", idle if name in silent else "") for name in queues)]
