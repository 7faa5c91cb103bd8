"""The one source of randomness for deals and draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

_source: Random = SystemRandom()


def source() -> Random:
    return _source


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make this process repeatable, for simulations and tests."""
    global _source
    before, _source = _source, Random(seed)
    try:
        yield
    finally:
        _source = before
