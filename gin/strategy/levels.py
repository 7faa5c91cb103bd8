from enum import StrEnum


class Level(StrEnum):
    """From the weakest to the strongest. Each remembers the discards and the pick-ups."""

    GENTLE = "gentle"
    STEADY = "steady"
    SHARP = "sharp"

    @property
    def slips(self) -> float:
        """How often it makes one of its next-best discards instead of the best."""
        return {Level.GENTLE: 0.5, Level.STEADY: 0.15, Level.SHARP: 0}[self]

    @property
    def is_wary(self) -> bool:
        """Whether it guesses at the other hand, to discard safely and to judge when to knock."""
        return self is Level.SHARP
