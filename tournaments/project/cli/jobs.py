"""`upcard worker` and `upcard beat`: the same threads as in embedded mode, in their own process."""

import argparse
import time
from typing import NoReturn

from gin import Refusal
from tournaments.project.cli import site


def run_worker(arguments: argparse.Namespace) -> int:
    _start(arguments)
    from django.db import connection

    from tournaments.project import celery, database

    with site.serving():
        with site.database_errors_explained():
            if not database.is_up_to_date():
                print("Waiting for `upcard serve` to bring the database up to date.", flush=True)
            while not database.is_up_to_date():
                time.sleep(1)
        connection.close()
        celery.start_workers()
        _stay(f"Running the queues {', '.join(celery.QUEUES)}.")


def run_beat(arguments: argparse.Namespace) -> int:
    _start(arguments)
    from tournaments.project import celery

    with site.serving():
        celery.start_beat()
        _stay("Sending the jobs' ticks.")


def check_redis() -> None:
    import redis
    from django.conf import settings

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as server:
            server.ping()
    except (redis.RedisError, ValueError) as error:
        raise Refusal(f"Cannot use the Redis that REDIS_URL names: {error}") from None


def _start(arguments: argparse.Namespace) -> None:
    site.exit_on_sigterm()
    site.start(arguments.data)
    from django.conf import settings

    if not settings.REDIS_URL:
        raise Refusal("REDIS_URL is not set. Without it, `upcard serve` runs the jobs by itself.")
    check_redis()


def _stay(greeting: str) -> NoReturn:
    """Keep the process alive for its threads, until a signal ends it."""
    print(greeting, flush=True)
    while True:
        time.sleep(1)
