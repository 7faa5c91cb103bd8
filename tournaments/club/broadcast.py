"""Tell open pages that something changed: after the commit, and without waiting for the layer.

A broadcast may be lost. Each socket's heartbeat catches its page up from the database.
"""

import asyncio
import logging
import threading
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from tournaments.club.layer import InProcessChannelLayer

logger = logging.getLogger(__name__)

LOBBY = "lobby"
_GIVE_UP_AFTER_SECONDS = 5

_Sender = tuple[asyncio.AbstractEventLoop, asyncio.Queue[dict[str, Any]]]
_started: _Sender | None = None
_starting = threading.Lock()


def player_group(player_id: int) -> str:
    """Every open page of one player."""
    return f"player.{player_id}"


def changed(group: str, *regions: str) -> None:
    """Have the group's pages render these regions again."""
    transaction.on_commit(lambda: send(group, {"type": "regions.changed", "regions": regions}))


def send(group: str, message: dict[str, Any]) -> None:
    layer, message = get_channel_layer(), message | {"group": group}
    if isinstance(layer, InProcessChannelLayer):
        layer.send_soon(group, message)
    else:
        loop, waiting = _sender()
        loop.call_soon_threadsafe(waiting.put_nowait, message)


async def _keep_sending(waiting: asyncio.Queue[dict[str, Any]]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    while True:
        batch = [await waiting.get(), *(waiting.get_nowait() for _ in range(waiting.qsize()))]
        try:
            async with asyncio.timeout(_GIVE_UP_AFTER_SECONDS):
                for message in _merged(batch):
                    await layer.group_send(message["group"], message)
        except Exception as error:
            # A message may hold a player's cards, so none is logged.
            logger.warning("Up to %s broadcasts were lost: %s", len(batch), type(error).__name__)


def _merged(batch: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pushes first, since a player waits for each. Then one word of change for each group."""
    pushes, changes = [], dict[str, dict[str, Any]]()
    for message in batch:
        if "regions" not in message:
            pushes.append(message)
        else:
            earlier = changes.get(message["group"], message)["regions"]
            changes[message["group"]] = message | {"regions": list({*earlier, *message["regions"]})}
    return [*pushes, *changes.values()]


def _sender() -> _Sender:
    """One lasting loop, because the Redis layer opens a connection for each loop it meets."""
    global _started
    with _starting:
        if _started is None:
            loop, waiting = _started = asyncio.new_event_loop(), asyncio.Queue()
            work = partial(loop.run_until_complete, _keep_sending(waiting))
            threading.Thread(target=work, name="broadcast", daemon=True).start()
        return _started
