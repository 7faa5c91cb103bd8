"""The cap on one member's sockets. A slot is a lease in the cache, so a crash frees it too."""

import time
from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

MOST_SOCKETS = 16
_LEASE_SECONDS = 45


class NoneFree(Exception):
    pass


class Slot:
    def __init__(self, player_id: int) -> None:
        keys = (f"socket:{player_id}:{number}" for number in range(MOST_SOCKETS))
        key = next((key for key in keys if cache.add(key, True, _LEASE_SECONDS)), None)
        if key is None:
            raise NoneFree
        self._key, self._renewed_at = key, time.monotonic()

    def keep(self) -> None:
        if time.monotonic() - self._renewed_at > _LEASE_SECONDS / 2:
            self._renewed_at = time.monotonic()
            with suppress(RedisError):
                cache.set(self._key, True, _LEASE_SECONDS)

    def free(self) -> None:
        with suppress(RedisError):
            cache.delete(self._key)
