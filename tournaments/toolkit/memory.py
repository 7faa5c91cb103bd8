"""What this process remembers for speed. Django's own cache would pickle on every read."""

from typing import Any

MOST = 10_000

_kept: dict[Any, Any] = {}


def recall(key: Any) -> Any:
    return _kept.get(key)


def keep(key: Any, value: Any) -> None:
    """Threads share the value, so it must never change. The oldest make way when it is full."""
    _kept[key] = value
    if len(_kept) > MOST:
        for oldest in list(_kept)[: MOST // 4]:
            _kept.pop(oldest, None)


def forget() -> None:
    _kept.clear()
