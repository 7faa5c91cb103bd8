import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from channels.layers import InMemoryChannelLayer

from tournaments.live import waking


class InProcessChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, safe to send to from the threads that run jobs.

    The stock one fills its queues from the sender's thread, which does not wake the sockets'
    event loop, and it scans every channel for expiry on each send.
    """

    _sockets_loop: asyncio.AbstractEventLoop | None = None
    _cleaned_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.send_soon(group, message)

    def send_soon(self, group: str, message: dict[str, Any]) -> None:
        """From any thread. Receivers share the message, so must not change it."""
        if self._sockets_loop and group in self.groups:
            waking.call_on(self._sockets_loop, partial(self._hand_out, group, message))

    def _hand_out(self, group: str, message: dict[str, Any]) -> None:
        self._clean_expired()
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.get_capacity(channel))
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        if time.monotonic() - self._cleaned_at >= 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
