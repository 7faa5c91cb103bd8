"""How often one member may do something. The counts are in the cache, which processes share."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import caches
from redis import RedisError

from gin import Refusal
from tournaments.toolkit import memory


class TooFast(Refusal):
    pass


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int
    refusal: str
    step: int = 1
    """A process reports its count so many at a time, which spares most trips to the cache."""

    def count(self, player_id: int) -> None:
        window = int(time.time() // self.seconds)
        since, here, in_all = memory.recall((self.name, player_id)) or (window, 0, 0)
        if since != window:
            here = in_all = 0
        here += 1
        if here % self.step == 0:
            in_all = self._report(f"limit:{self.name}:{player_id}:{window}")
        memory.keep((self.name, player_id), (window, here, in_all))
        if max(here, in_all) > self.most:
            raise TooFast(self.refusal)

    def _report(self, key: str) -> int:
        # While Redis is down, each process still holds its own count to the limit.
        with suppress(RedisError, ValueError):
            if (cache := caches["live"]).add(key, self.step, 2 * self.seconds):
                return self.step
            return cache.incr(key, self.step)
        return 0


MESSAGES = Limit("messages", 200, 10, "That is too many presses. Wait a few seconds.", step=10)
