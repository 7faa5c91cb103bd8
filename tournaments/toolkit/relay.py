"""Carries broadcasts between processes, by Redis. Each hears only the groups that it asks for.

A channel layer would need an event loop in every sender, and a round trip for every message.
"""

import asyncio
import json
import logging
import queue
import secrets
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from typing import Any

import redis.asyncio
from django.conf import settings

logger = logging.getLogger(__name__)

_PREFIX = "upcard:"
_THIS_PROCESS = secrets.token_hex(8).encode()
_TIMEOUTS: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 5}


def publish(group: str, message: dict[str, Any]) -> None:
    _outbox(settings.REDIS_URL).put((_PREFIX + group, json.dumps(message).encode()))


@cache
def _outbox(url: str) -> queue.SimpleQueue[tuple[str, bytes]]:
    waiting, server = queue.SimpleQueue[tuple[str, bytes]](), redis.from_url(url, **_TIMEOUTS)

    def keep_sending() -> None:
        while True:
            batch = [waiting.get(), *(waiting.get() for _ in range(waiting.qsize()))]
            try:
                with server.pipeline(transaction=False) as pipeline:
                    for channel, message in batch:
                        pipeline.publish(channel, _THIS_PROCESS + message)
                    pipeline.execute()
            except redis.RedisError as error:
                # The error may quote a message, which may hold a player's cards.
                logger.warning("%s broadcasts were lost: %s", len(batch), type(error).__name__)

    threading.Thread(target=keep_sending, name="relay", daemon=True).start()
    return waiting


class Subscriber:
    def __init__(self, hear: Callable[[str, dict[str, Any]], None]) -> None:
        self._line = redis.asyncio.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS).pubsub()
        self._groups, self._one_at_a_time = set[str](), asyncio.Lock()
        self._listening = asyncio.create_task(self._listen(hear))

    async def follow(self, groups: Collection[str]) -> None:
        """Hear these groups and no others. redis-py asks for them again if Redis restarts."""
        async with self._one_at_a_time:
            wanted = set(groups)
            with suppress(redis.RedisError):
                if more := wanted - self._groups:
                    await self._line.subscribe(*(_PREFIX + group for group in more))
                    self._groups |= more
                if fewer := self._groups - wanted:
                    await self._line.unsubscribe(*(_PREFIX + group for group in fewer))
                    self._groups -= fewer

    async def _listen(self, hear: Callable[[str, dict[str, Any]], None]) -> None:
        while True:
            try:
                while self._groups:
                    got = await self._line.get_message(ignore_subscribe_messages=True, timeout=60)
                    if got and not got["data"].startswith(_THIS_PROCESS):
                        group = got["channel"].decode().removeprefix(_PREFIX)
                        hear(group, json.loads(got["data"][len(_THIS_PROCESS) :]))
            except Exception as error:
                logger.warning("Broadcasts cannot be received: %s", type(error).__name__)
                await asyncio.sleep(1)
            await asyncio.sleep(0.2)
