"""A page sends a press again until it has a receipt, so a press is neither lost nor done twice."""

import re
from collections import deque
from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

from tournaments.toolkit import memory

_KEPT_SECONDS = 15 * 60
_unshared: deque[str] = deque(maxlen=10_000)


class Receipt:
    def __init__(self, player_id: int, press: str) -> None:
        """A message that names no press, or an odd one, is simply done and gets no receipt."""
        self._press = press if re.fullmatch(r"[a-z0-9]{1,32}", press) else ""
        self._key = f"press:{player_id}:{self._press}"

    @property
    def html(self) -> str:
        return f"<!--received {self._press}-->" if self._press else ""

    def was_given(self, here_only: bool = False) -> bool:
        if not self._press:
            return False
        return bool(memory.recall(self._key)) or (not here_only and cache.has_key(self._key))

    def remember(self, at_once: bool = True) -> None:
        """Otherwise other processes learn of it with the next batch."""
        if self._press:
            memory.keep(self._key, True)
            _unshared.append(self._key)
        if at_once:
            share()


def share() -> None:
    keys = []
    with suppress(IndexError):
        while True:
            keys.append(_unshared.popleft())
    # The presses are done, and must get their receipts whatever becomes of this.
    with suppress(RedisError):
        cache.set_many(dict.fromkeys(keys, True), _KEPT_SECONDS)
