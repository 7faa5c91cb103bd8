import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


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
        loop = self._sockets_loop
        if loop is not None and loop.is_running():
            sending = asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)
            await asyncio.wrap_future(sending)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._cleaned_at >= 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
