"""The one WebSocket consumer. What it shows and accepts comes from a `LivePage`."""

import asyncio
import logging
import random
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404
from redis import RedisError

from tournaments.live import crews
from tournaments.live.feed import Feed, SignedOut
from tournaments.live.hub import hub
from tournaments.live.pages import LivePage
from tournaments.live.regions import Fragment
from tournaments.live.slots import NoneFree, Slot
from tournaments.players import presence

logger = logging.getLogger(__name__)

# The server beats and the page answers, because browsers slow the timers of a hidden tab.
HEARTBEAT_SECONDS = presence.HEARTBEAT.total_seconds()
HEARTBEAT_ANSWER = "here"
SIGNED_OUT, NOT_ALLOWED, TOO_MUCH, FAILED = 4401, 4403, 4429, 1011
_LATE_SECONDS, _STEPS = 1, 25
STUCK_AFTER_SECONDS = 15
"""A reader that takes nothing for this long is dropped."""
FLOOD, FLOOD_SECONDS = 400, 10
"""A socket that sends so many messages in this time is closed."""

_CLOSE_CODES = {SignedOut: SIGNED_OUT, PermissionDenied: NOT_ALLOWED, Http404: NOT_ALLOWED}
_CLOSE_CODES |= {NoneFree: TOO_MUCH}


class LiveSocket(AsyncWebsocketConsumer):
    """It hears of changes from the hub, and has no channel of its own."""

    def __init__(self, page: type[LivePage]) -> None:
        super().__init__()
        self._page = page
        self._feed: Feed | None = None
        self._slot: Slot | None = None
        self._joined: list[str] = []
        self._one_at_a_time = threading.Lock()
        # HTML, or a close code. Whoever adds to it never waits for a slow reader.
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self._heard, self._counting_since = 0, 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        works = self._keep_reading(receive), self._keep_writing(), self._keep_beating()
        tasks = list(map(asyncio.create_task, works))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            self._feed = None
            for task in tasks:
                task.cancel()
            crews.PAGES.run(self._free_the_slot, self._one_at_a_time)
            with suppress(RedisError):
                await hub().leave(self._joined, self)

    async def connect(self) -> None:
        # Accepted first, because a browser is shown no close code for a refused handshake.
        await self.accept()
        try:
            self._feed = await crews.PAGES.run(self._open, self._one_at_a_time)
            self._joined = self._feed.page.groups()
            presence.renew(self._feed.page.player.pk)
            await hub().join(self._joined, self)
            await self._settled(self._beat(as_of=time.time()))
        except Exception as error:
            self._give_up(error)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_flooding():
            self._close_with(TOO_MUCH)
        elif text_data != HEARTBEAT_ANSWER:
            await self._settled(self._ask(crews.PRESSES, lambda feed: feed.answer(text_data)))
        elif self._feed:
            presence.renew(self._feed.page.player.pk)

    async def catch_up(self, as_of: float, regions: Collection[str]) -> None:
        await self._settled(self._ask(crews.PAGES, lambda feed: feed.catch_up(as_of, regions)))

    def pushed(self, region: str, fragment: Fragment) -> None:
        if self._feed:
            self._feed.on_its_way[region] = fragment.version
        # Its move has queued once already.
        self._ask(crews.PUSHES, lambda feed: feed.pushed(region, fragment), is_urgent=True)

    def _open(self) -> Feed:
        scope: Any = self.scope
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        feed = Feed(session_key, self._page, scope["url_route"]["kwargs"])
        self._slot = Slot(feed.page.player.pk)
        return feed

    def _free_the_slot(self) -> None:
        if self._slot:
            self._slot.free()

    async def _keep_reading(self, receive: Any) -> None:
        while (message := await receive())["type"] != "websocket.disconnect":
            # The stock dispatch hops to a thread for every message, only to tidy connections.
            await getattr(self, get_handler_name(message))(message)
            # A flood always has a next message waiting, and would otherwise never give way.
            await asyncio.sleep(0)

    async def _keep_writing(self) -> None:
        # An OSError is uvicorn's word that the page has gone, and a timeout is one too.
        with suppress(OSError):
            while True:
                item = await self._outbox.get()
                async with asyncio.timeout(STUCK_AFTER_SECONDS):
                    if isinstance(item, int):
                        return await self.close(item)
                    await self.send(item)
                # An idle socket would otherwise keep its last message, which may be a whole page.
                del item

    async def _keep_beating(self) -> None:
        # Pages that came back together after an outage should not beat together.
        await asyncio.sleep(HEARTBEAT_SECONDS * random.uniform(0.5, 1))
        beat = None
        while True:
            began = time.time()
            try:
                if (feed := self._feed) and feed.sent:
                    await hub().join(self._joined, self)
                    if beat is None or beat.done():
                        beat = self._beat(as_of=began - HEARTBEAT_SECONDS / 2)
                    if beat and not (await asyncio.wait([beat], timeout=_LATE_SECONDS))[0]:
                        # A page speaks only when spoken to, so a backlog would boot its player.
                        self._post(feed.pulse())
            except Exception as error:
                self._give_up(error)
            # Beats that fall on the same step share one query for their sessions.
            due = began + HEARTBEAT_SECONDS - began % (HEARTBEAT_SECONDS / _STEPS)
            await asyncio.sleep(max(due - time.time(), HEARTBEAT_SECONDS / 2) + 0.002)

    def _beat(self, as_of: float) -> asyncio.Future[None] | None:
        def beat(feed: Feed) -> str:
            if self._slot:
                self._slot.keep()
            return feed.heartbeat(as_of)

        return self._ask(crews.PAGES, beat)

    def _ask(
        self, crew: crews.Crew, work: Callable[[Feed], str], is_urgent: bool = False
    ) -> asyncio.Future[None] | None:
        if (feed := self._feed) is None:
            return None
        asked = crew.run(partial(work, feed), self._one_at_a_time, feed, self._post, is_urgent)
        asked.add_done_callback(self._give_up_if_failed)
        return asked

    def _post(self, html: str) -> None:
        if html and self._feed:
            self._outbox.put_nowait(html)

    async def _settled(self, asked: asyncio.Future[None] | None) -> None:
        if asked:
            # `_ask` has seen to any failure.
            with suppress(Exception):
                await asked

    def _give_up_if_failed(self, done: asyncio.Future[None]) -> None:
        if not done.cancelled() and (error := done.exception()):
            self._give_up(error)

    def _give_up(self, error: BaseException) -> None:
        """After a failure the page connects afresh, and sends again whatever has no receipt."""
        code = next((code for kind, code in _CLOSE_CODES.items() if isinstance(error, kind)), None)
        if code is None:
            logger.error("A socket failed", exc_info=error)
        self._close_with(code or FAILED)

    def _close_with(self, code: int) -> None:
        self._feed = None
        self._outbox.put_nowait(code)

    def _is_flooding(self) -> bool:
        now = time.monotonic()
        if now - self._counting_since > FLOOD_SECONDS:
            self._heard, self._counting_since = 0, now
        self._heard += 1
        return self._heard > FLOOD
