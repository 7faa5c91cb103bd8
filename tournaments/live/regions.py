"""A region is one element of a page, with an id, that the server keeps up to date."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import caches


@dataclass(frozen=True)
class Fragment:
    html: str
    version: int = 0

    @property
    def mark(self) -> "Mark":
        return Mark(self.version, hashlib.blake2s(self.html.encode(), digest_size=8).hexdigest())


class Mark(NamedTuple):
    """Enough to tell whether a page has a fragment already."""

    version: int
    digest: str


@dataclass(frozen=True)
class Region:
    name: str
    render: Callable[[], Fragment]
    shared_as: Callable[[], object] | None = None
    """Pages that give the same value here share one rendering. Never set it on private HTML."""
    version: Callable[[], int] | None = None
    """A cheap way to learn that nothing has changed."""

    def as_of(self, moment: float) -> Fragment:
        """A rendering that was begun no earlier than `moment`, in seconds since the epoch."""
        if self.shared_as is None:
            return self.render()
        cache, key = caches["regions"], f"{self.name}:{self.shared_as()}"
        kept: tuple[float, Fragment] | None = cache.get(key)
        if kept is None or kept[0] < moment:
            kept = time.time(), self.render()
            cache.set(key, kept)
        return kept[1]
