"""The one WebSocket consumer. What it shows and accepts comes from a `LivePage`."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404

from tournaments.live.feed import Feed, SignedOut
from tournaments.live.pages import LivePage
from tournaments.live.regions import Fragment
from tournaments.players import presence

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# The server beats and the page answers, because browsers slow the timers of a hidden tab.
HEARTBEAT_SECONDS = presence.HEARTBEAT.total_seconds()
HEARTBEAT_ANSWER = "here"
SIGNED_OUT = 4401
NOT_ALLOWED = 4403

_database_threads = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="sockets")


async def _in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = DatabaseSyncToAsync(work, thread_sensitive=False, executor=_database_threads)
    return await call(*args, **kwargs)


class LiveSocket(AsyncWebsocketConsumer):
    def __init__(self, page: type[LivePage]) -> None:
        super().__init__()
        self._page = page
        self._feed: Feed | None = None
        self._heartbeat: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._heartbeat:
                self._heartbeat.cancel()

    async def dispatch(self, message: Any) -> None:
        # The stock dispatch hops to a thread for every message, only to tidy connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accepted first, because a browser is shown no close code for a refused handshake.
        await self.accept()
        scope: Any = self.scope
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        try:
            feed = await _in_database(Feed, session_key, self._page, scope["url_route"]["kwargs"])
        except SignedOut:
            await self.close(SIGNED_OUT)
        except (Http404, PermissionDenied):
            await self.close(NOT_ALLOWED)
        else:
            self._feed = feed
            self.groups = feed.page.groups()
            presence.renew(feed.page.player.pk)
            await self._beat(as_of=time.time())
            self._heartbeat = asyncio.create_task(self._keep_beating())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data != HEARTBEAT_ANSWER:
            await self._send_from(lambda feed: feed.answer(text_data))
        elif self._feed:
            presence.renew(self._feed.page.player.pk)

    async def regions_changed(self, event: dict[str, Any]) -> None:
        await self._send_from(lambda feed: feed.catch_up(event["at"], event["regions"]))

    async def region_pushed(self, event: dict[str, Any]) -> None:
        fragment = Fragment(event["html"], event["version"])
        await self._send_from(lambda feed: feed.pushed(event["region"], fragment))

    async def _keep_beating(self) -> None:
        while self._feed:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._beat(as_of=time.time() - HEARTBEAT_SECONDS)
            except Exception:
                logger.exception("A heartbeat failed")

    async def _beat(self, as_of: float) -> None:
        # Joining again each time keeps a page that is left open from ageing out of its groups.
        for group in self.groups or ():
            await self.channel_layer.group_add(group, self.channel_name)
        await self._send_from(lambda feed: feed.heartbeat(as_of))

    async def _send_from(self, work: Callable[[Feed], str]) -> None:
        async with self._one_at_a_time:
            if self._feed is None:
                return
            try:
                html = await _in_database(work, self._feed)
            except SignedOut:
                self._feed = None
                await self.close(SIGNED_OUT)
            except PermissionDenied:
                self._feed = None
                await self.close(NOT_ALLOWED)
            else:
                if html:
                    await self.send(html)
