"""A region is one element of a page, with an id, that the server keeps up to date."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tournaments.live import census


@dataclass(frozen=True)
class Fragment:
    html: str
    version: int = 0

    @cached_property
    def mark(self) -> "Mark":
        return Mark(self.version, hashlib.blake2s(self.html.encode(), digest_size=8).hexdigest())


NOTHING = Fragment("")


class Mark(NamedTuple):
    """Enough to tell whether a page has a fragment already."""

    version: int
    digest: str


class Region(NamedTuple):
    name: str
    render: Callable[[], Fragment]
    shared_as: Callable[[], Hashable] | None = None
    """Pages that give the same value here share one rendering. Never set it on private HTML."""
    version: Callable[[], int] | None = None
    """A cheap way to learn that nothing has changed."""
    rests_on: Callable[[], object] | None = None
    """Plain values from a census. A heartbeat renders the region only if they have changed."""
    blank: str = ""
    """Its template, if with no context that is what it shows when it rests on nothing."""

    def as_of(self, moment: float) -> Fragment:
        """A rendering that was begun no earlier than `moment`, in seconds since the epoch."""
        if self.shared_as is None:
            return self.render()
        return census.shared((self.name, self.shared_as()), moment, self.render)
