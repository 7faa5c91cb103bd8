from enum import StrEnum


class Level(StrEnum):
    """From the weakest to the strongest. Each remembers the discards and the pick-ups."""

    GENTLE = "gentle"
    STEADY = "steady"
    SHARP = "sharp"

    @property
    def slips(self) -> float:
        """How often it makes its second-best discard."""
        return {Level.GENTLE: 0.4, Level.STEADY: 0.1, Level.SHARP: 0}[self]

    @property
    def is_wary(self) -> bool:
        """Whether it guesses at the other hand, to discard safely and to judge when to knock."""
        return self is Level.SHARP
