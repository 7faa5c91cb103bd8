"""Tell open pages that something changed: after the commit, and without waiting for the layer.

A broadcast may be lost. Each socket's heartbeat catches its page up from the database.
"""

from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

LOBBY = "lobby"


def player_group(player_id: int) -> str:
    """The name of the group that every open page of one player is in."""
    return f"player.{player_id}"


def changed(group: str, *regions: str) -> None:
    """Have the group's pages render these regions again."""
    transaction.on_commit(lambda: send(group, {"type": "regions.changed", "regions": regions}))


def send(group: str, message: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    layer.send_soon(group, message | {"group": group})
