"""The validators that Upcard ships. They register through the same entry point as any others."""

from collections.abc import Sequence
from dataclasses import dataclass

from gin import Meld, Suit, Validator, Verdict


@dataclass(frozen=True)
class OnlySets(Validator):
    def allows_meld(self, meld: Meld) -> bool:
        return meld.is_set

    def judge_gin(self, melds: Sequence[Meld]) -> Verdict:
        if run := next((meld for meld in melds if meld.is_run), None):
            return Verdict.dq(f"{run} is a run, and this theme allows only sets.")
        return Verdict.allow()


@dataclass(frozen=True)
class OnlyRuns(Validator):
    def allows_meld(self, meld: Meld) -> bool:
        return meld.is_run

    def judge_gin(self, melds: Sequence[Meld]) -> Verdict:
        if group := next((meld for meld in melds if meld.is_set), None):
            return Verdict.dq(f"{group} is a set, and this theme allows only runs.")
        return Verdict.allow()


@dataclass(frozen=True)
class NeedsRun(Validator):
    suit: str
    length: int

    def __post_init__(self) -> None:
        if self.suit not in list(Suit):
            raise ValueError(f"suit is one of {', '.join(Suit)}")
        if self.length not in range(3, 11):
            raise ValueError("length is from 3 to 10")

    def judge_gin(self, melds: Sequence[Meld]) -> Verdict:
        for meld in melds:
            if meld.is_run and meld.cards[0].suit == self.suit and len(meld.cards) >= self.length:
                return Verdict.allow()
        return Verdict.refuse(f"Your gin must include a run of at least {self.length} {self.suit}.")


@dataclass(frozen=True)
class ScoreNeverEndsIn(Validator):
    digit: int

    def __post_init__(self) -> None:
        if self.digit not in range(10):
            raise ValueError("digit is from 0 to 9")

    def judge_score(self, score: int) -> Verdict:
        if score % 10 == self.digit:
            return Verdict.lose(f"A score of {score} ends in {self.digit}, which loses the match.")
        return Verdict.allow()
