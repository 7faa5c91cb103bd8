"""One query that answers for every open page of a process, in place of one query for each."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from tournaments.toolkit import memory

T = TypeVar("T")


def shared(key: Hashable, moment: float, work: Callable[[], T]) -> T:
    """The result of work that was begun no earlier than `moment`, in seconds since the epoch."""
    kept: tuple[float, T] | None = memory.recall(key)
    if kept is None or kept[0] < moment:
        kept = time.time(), work()
        # Another thread may have begun later and finished first, and no page may go backwards.
        if (other := memory.recall(key)) and other[0] > kept[0]:
            kept = other
        memory.keep(key, kept)
    return kept[1]


class Census(Generic[T]):
    """Decorates the function that takes it. Its result is shared, so must never be changed."""

    def __init__(self, take: Callable[[], T]) -> None:
        self._take = take

    def as_of(self, moment: float) -> T:
        return shared(self, moment, self._take)


def by_first(rows: Iterable[tuple[Any, ...]]) -> dict[int, list[tuple[Any, ...]]]:
    """Grouped by their first column, such as a player's id, and without it."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row[1:])
    return dict(groups)
