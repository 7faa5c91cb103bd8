"""Tell open pages that something changed: after the commit, and without waiting for the layer.

A broadcast may be lost. Each socket's heartbeat catches its page up from the database.
"""

import asyncio
import logging
import threading
import time
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

LOBBY = "lobby"
_GIVE_UP_AFTER_SECONDS = 5

_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.Lock()


def player_group(player_id: int) -> str:
    """Every open page of one player."""
    return f"player.{player_id}"


def changed(group: str, *regions: str) -> None:
    """Have the group's pages render these regions again."""
    transaction.on_commit(
        lambda: send(group, {"type": "regions.changed", "regions": regions, "at": time.time()})
    )


def send(group: str, message: dict[str, Any]) -> None:
    asyncio.run_coroutine_threadsafe(_deliver(group, message), _sending_loop())


async def _deliver(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send(group, message), _GIVE_UP_AFTER_SECONDS)
    except Exception as error:
        # The message may hold a player's cards, so only its address is logged.
        logger.warning("A broadcast to %s was lost: %s", group, type(error).__name__)


def _sending_loop() -> asyncio.AbstractEventLoop:
    """One lasting loop, because the Redis layer opens a connection for each loop it meets."""
    global _loop
    with _starting:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="broadcast", daemon=True).start()
        return _loop
