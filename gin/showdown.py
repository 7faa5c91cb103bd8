"""Whether a knock stands, and what it scores."""

from dataclasses import dataclass, replace
from enum import StrEnum

from gin.cards import HAND_SIZE, Card, Mask
from gin.layoffs import Defence, defend
from gin.least_deadwood import least_deadwood
from gin.melds import Arrangement, arrangements
from gin.refusal import Refusal
from gin.rules import Rules
from gin.validator import Consequence, Verdict


class Outcome(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    UNDERCUT = "undercut"
    DQ = "dq"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Result:
    """A hand's line on the score sheet."""

    outcome: Outcome
    winner: int | None = None
    points: int = 0
    match_loser: int | None = None
    """The seat that lost the whole match with this hand, by the theme's verdict."""


@dataclass(frozen=True, slots=True)
class Knock:
    """A knock as far as the knocker's own cards decide it."""

    ways: tuple[Arrangement, ...]
    verdict: Verdict

    @property
    def deadwood(self) -> int:
        return self.ways[0].deadwood


@dataclass(frozen=True, slots=True)
class Showdown:
    result: Result
    knocker: int
    attack: Arrangement
    defence: Defence
    bonus: int
    doubled: bool
    big_gin: bool
    verdict: Verdict


def check_knock(rules: Rules, kept: Mask, upcard: Card) -> Knock:
    """Refuse a knock that does not stand. It sees no hidden card, so hints may use it."""
    aces_high = rules.options.aces_high
    deadwood = least_deadwood(kept, aces_high)
    if deadwood and kept.bit_count() > HAND_SIZE:
        raise Refusal(f"Big gin needs all eleven cards melded, and you have {deadwood} deadwood.")
    limit = rules.knock_limit(upcard)
    if deadwood > limit:
        needed = f"A knock needs {limit} or less" if limit else "Only gin ends this hand"
        raise Refusal(f"{needed}, and that leaves {deadwood} deadwood.")

    ways = tuple(way for way in arrangements(kept, aces_high) if way.deadwood == deadwood)
    if deadwood:
        return Knock(ways, Verdict.allow())
    judged = (Knock((way,), rules.judge_gin(way.melds)) for way in ways)
    gin = min(judged, key=lambda knock: knock.verdict.gravity)
    if gin.verdict.consequence is Consequence.REFUSE:
        raise Refusal(gin.verdict.reason)
    return gin


def show_down(
    rules: Rules, held: tuple[Mask, Mask], knocker: int, upcard: Card, scores: tuple[int, int]
) -> Showdown:
    """Score the knock. `held` and `scores` (the game's, before this hand) go by seat."""
    options = rules.options
    knock = check_knock(rules, held[knocker], upcard)
    defender = 1 - knocker
    answers = (
        (way, defend(held[defender], way.melds if knock.deadwood else (), options.aces_high))
        for way in knock.ways
    )
    attack, defence = max(answers, key=lambda answer: answer[1].arrangement.deadwood)

    difference = defence.arrangement.deadwood - attack.deadwood
    big_gin = held[knocker].bit_count() > HAND_SIZE
    if not attack.deadwood:
        outcome, winner = Outcome.GIN, knocker
        bonus = options.big_gin_bonus if big_gin else options.gin_bonus
    elif difference > 0:
        outcome, winner, bonus = Outcome.KNOCK, knocker, 0
    else:
        outcome, winner, bonus = Outcome.UNDERCUT, defender, options.undercut_bonus
    doubled = rules.doubles(upcard)
    result = Result(outcome, winner, (abs(difference) + bonus) * (2 if doubled else 1))

    verdict = knock.verdict
    if verdict.allowed:
        verdict = rules.judge_score(scores[winner] + result.points)
    if verdict.consequence is Consequence.DQ:
        result = Result(Outcome.DQ, 1 - winner, 0, match_loser=winner)
    elif not verdict.allowed:
        result = replace(result, match_loser=winner)
    return Showdown(result, knocker, attack, defence, bonus, doubled, big_gin, verdict)
