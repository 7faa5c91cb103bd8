"""Where to draw a player's ratings. The box is 100 by 100, and the page stretches it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

_MOST_POINTS = 200
_STEPS = (10, 25, 50, 100, 250, 500, 1000, 5000)


@dataclass(frozen=True)
class Chart:
    points: str
    levels: list[tuple[int, str]]
    """Each grid line's rating and its height, from the top."""


def of(ratings: Sequence[float]) -> Chart:
    """For two ratings or more, spaced evenly by match."""
    low, high = min(ratings), max(ratings)
    step = next((step for step in _STEPS if high - low <= 3 * step), _STEPS[-1])
    bottom = floor(low / step) * step
    top = max(ceil(high / step) * step, bottom + step)

    def height(rating: float) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    last = len(ratings) - 1
    drawn = {*range(0, last, ceil(last / _MOST_POINTS)), last}
    drawn |= {ratings.index(low), ratings.index(high)}
    return Chart(
        " ".join(f"{100 * at / last:.2f},{height(ratings[at])}" for at in sorted(drawn)),
        [(level, height(level)) for level in range(top, bottom - 1, -step)],
    )
