"""Options and validators together: all that the engine knows about a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from gin.cards import Card, Mask, Suit
from gin.melds import Arrangement, Meld, arrangements, every_meld
from gin.options import Options
from gin.validator import Validator, Verdict


@dataclass(frozen=True)
class Rules:
    options: Options = field(default_factory=Options)
    validators: tuple[Validator, ...] = ()

    def knock_limit(self, upcard: Card) -> int:
        if self.options.no_knock:
            limit = 0
        else:
            limit = upcard.points() if self.options.oklahoma else self.options.knock_limit
        for validator in self.validators:
            limit = validator.knock_limit(upcard, limit)
        return limit

    def doubles(self, upcard: Card) -> bool:
        return self.options.oklahoma and upcard.suit is Suit.SPADES

    def judge_gin(self, melds: Sequence[Meld]) -> Verdict:
        return _gravest(validator.judge_gin(melds) for validator in self.validators)

    def judge_score(self, score: int) -> Verdict:
        return _gravest(validator.judge_score(score) for validator in self.validators)

    @cached_property
    def melds(self) -> tuple[Meld, ...]:
        """The melds that the theme lets a gin use."""
        return tuple(
            meld
            for meld in every_meld(self.options.aces_high)
            if all(validator.allows_meld(meld) for validator in self.validators)
        )

    @cached_property
    def meld_masks(self) -> frozenset[Mask]:
        return frozenset(meld.mask for meld in self.melds)

    @cached_property
    def demands(self) -> tuple[tuple[Meld, ...], ...]:
        """For each validator that demands something of a gin, the melds that give it alone."""
        return tuple(
            tuple(meld for meld in self.melds if validator.judge_gin((meld,)).allowed)
            for validator in self.validators
            if not validator.judge_gin(()).allowed
        )

    @cached_property
    def key_melds(self) -> frozenset[Meld]:
        """The melds that meet one of the theme's demands."""
        return frozenset(meld for demand in self.demands for meld in demand)

    def arrange(self, held: Mask) -> Arrangement:
        """Group a hand by the theme's melds, keeping what the theme asks for if it is there."""
        ways = arrangements(held, self.options.aces_high, self.meld_masks)
        return next((way for way in ways if self.judge_gin(way.melds).allowed), ways[0])

    def plain(self) -> "Rules":
        """The same table with no theme and with knocking, for breaking a tie."""
        return Rules(replace(self.options, no_knock=False))


def _gravest(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=lambda verdict: verdict.gravity, default=Verdict.allow())
