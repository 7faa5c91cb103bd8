"""A cache in this process's memory, for speed: Django's own would unpickle on every read."""

from typing import Any

MOST = 10_000

_kept: dict[Any, Any] = {}


def recall(key: Any) -> Any:
    return _kept.get(key)


def keep(key: Any, value: Any) -> None:
    """Store a value, dropping the oldest when full. Threads share it, so never mutate it."""
    _kept[key] = value
    if len(_kept) > MOST:
        for oldest in list(_kept)[: MOST // 4]:
            _kept.pop(oldest, None)


def forget() -> None:
    _kept.clear()
