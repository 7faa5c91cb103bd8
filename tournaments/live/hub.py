"""One listener on the channel layer for all of a process's sockets.

It paces each group's news by what the last round cost. So a burst of results becomes a few
renderings, and a full lobby never has more than a share of the server.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Collection
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer

from tournaments.live.regions import Fragment

logger = logging.getLogger(__name__)

_REST_FOR_EACH_SECOND = 4
_LONGEST_REST_SECONDS = 3


class Listener(Protocol):
    def catch_up(self, as_of: float, regions: Collection[str]) -> Awaitable[None]: ...
    def pushed(self, region: str, fragment: Fragment) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._layer: Any = get_channel_layer()
        self._members: dict[str, set[Listener]] = defaultdict(set)
        self._news: dict[str, set[str]] = {}
        self._telling: dict[str, asyncio.Task[None]] = {}
        self._channel = ""
        self._listening: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()

    async def join(self, groups: Collection[str], listener: Listener) -> None:
        """Joining again keeps a page that is left open from ageing out of its groups."""
        if self._listening is None:
            await self._start()
        for group in groups:
            self._members[group].add(listener)
            await self._layer.group_add(group, self._channel)

    async def leave(self, groups: Collection[str], listener: Listener) -> None:
        for group in groups:
            self._members[group].discard(listener)
        for group in groups:
            if not self._members.get(group):
                self._members.pop(group, None)
                await self._layer.group_discard(group, self._channel)

    async def _start(self) -> None:
        async with self._starting:
            if self._listening is None:
                self._channel = await self._layer.new_channel()
                self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            try:
                self._pass_on(await self._layer.receive(self._channel))
            except Exception as error:
                logger.warning("A broadcast could not be received: %s", type(error).__name__)
                await asyncio.sleep(1)

    def _pass_on(self, message: dict[str, Any]) -> None:
        group = message["group"]
        if message["type"] == "region.pushed":
            fragment = Fragment(message["html"], message["version"])
            for listener in self._members.get(group, ()):
                listener.pushed(message["region"], fragment)
            return
        self._news.setdefault(group, set()).update(message["regions"])
        if group not in self._telling:
            self._telling[group] = asyncio.create_task(self._tell(group))

    async def _tell(self, group: str) -> None:
        try:
            while (regions := self._news.pop(group, None)) is not None:
                began, listeners = time.time(), list(self._members.get(group, ()))
                await asyncio.gather(*(each.catch_up(began, regions) for each in listeners))
                rest = _REST_FOR_EACH_SECOND * (time.time() - began) * (len(listeners) > 2)
                await asyncio.sleep(min(rest, _LONGEST_REST_SECONDS))
        finally:
            del self._telling[group]


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
