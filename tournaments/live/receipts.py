"""A page sends a press again until it has a receipt, so a press is neither lost nor done twice."""

import re

from django.core.cache import cache

_KEPT_SECONDS = 15 * 60


class Receipt:
    def __init__(self, player_id: int, press: str) -> None:
        """A message that names no press, or an odd one, is simply done and gets no receipt."""
        self._press = press if re.fullmatch(r"[a-z0-9]{1,32}", press) else ""
        self._key = f"press:{player_id}:{self._press}"

    @property
    def html(self) -> str:
        return f"<!--received {self._press}-->" if self._press else ""

    def was_given(self) -> bool:
        return bool(self._press) and cache.has_key(self._key)

    def remember(self) -> None:
        if self._press:
            cache.set(self._key, True, _KEPT_SECONDS)
