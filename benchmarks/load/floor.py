"""The floor: a stock Channels consumer that does the least that a move could, and its clients."""

import asyncio
import time
from collections import defaultdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer
from websockets.asyncio.client import ClientConnection

from benchmarks.load.line import open_socket

PAYLOAD_BYTES = 2048


class InProcessLayer(BaseChannelLayer):
    """The stock one scans every channel for each message, which would lower the floor."""

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[Any]] = defaultdict(asyncio.Queue)
        self._groups: dict[str, set[str]] = defaultdict(set)

    async def new_channel(self) -> str:
        return uuid4().hex

    async def receive(self, channel: str) -> Any:
        return await self._queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)

    async def group_send(self, group: str, message: Any) -> None:
        for channel in self._groups[group]:
            self._queues[channel].put_nowait(message)


def add_to_the_server() -> None:
    from channels.db import database_sync_to_async
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.conf import settings
    from django.db import transaction

    from tournaments.chat.models import Line
    from tournaments.project import asgi

    layer: dict[str, Any] = {"BACKEND": f"{__name__}.InProcessLayer"}
    if settings.REDIS_URL:
        layer["BACKEND"] = "channels_redis.pubsub.RedisPubSubChannelLayer"
        layer["CONFIG"] = {"hosts": [{"address": settings.REDIS_URL, "socket_timeout": 30}]}
    settings.CHANNEL_LAYERS = {"default": layer}

    # Real markup, so that it takes as long to compress.
    markup = Path(__file__).parents[2] / "templates" / "tables" / "play.jinja"
    payload = markup.read_text()[:PAYLOAD_BYTES]

    @transaction.atomic
    def update(row_id: int, text: str) -> None:
        row = Line.objects.select_for_update().get(pk=row_id)
        row.text = text
        row.save(update_fields=["text"])

    class Floor(AsyncWebsocketConsumer):
        async def connect(self) -> None:
            self.row_id = int(self.scope["path"].rpartition("/")[2])
            self.groups = [f"floor.{self.row_id}"]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()

        async def receive(self, text_data: str | None = None, bytes_data: Any = None) -> None:
            await database_sync_to_async(update)(self.row_id, text_data or "")
            message = {"type": "tell", "text": f"{text_data}{payload}"}
            await self.channel_layer.group_send(f"floor.{self.row_id}", message)

        async def tell(self, event: dict[str, Any]) -> None:
            await self.send(event["text"])

    routes: dict[str, Any] = asgi.application.application_mapping
    floor: Any = Floor.as_asgi()
    upcard = routes["websocket"]

    async def either(scope: Any, receive: Any, send: Any) -> None:
        await (floor if scope["path"].startswith("/floor/") else upcard)(scope, receive, send)

    routes["websocket"] = either


async def measure(address: str, row_ids: list[int], seconds: float) -> float:
    """Messages a second, with a pair of sockets for each row, taking turns as players do."""
    pairs = [[await open_socket(address, f"/floor/{row}") for _ in range(2)] for row in row_ids]
    began = time.time()

    async def take_turns(pair: list[ClientConnection]) -> int:
        done = 0
        while time.time() < began + seconds:
            await pair[done % 2].send(str(done))
            for socket in pair:
                await socket.recv()
            done += 1
        return done

    total = sum(await asyncio.gather(*map(take_turns, pairs)))
    took = time.time() - began
    await asyncio.gather(*(socket.close() for pair in pairs for socket in pair))
    return total / took
