"""Advice from the sharpest house player, with reasons. Like that player, it has one seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gin.coach.reasons import in_words, reason_for
from gin.hand import Hand
from gin.moves import Action, Move
from gin.strategy.choices import choices
from gin.view import View, view

MOST_MARKS = 3
# In about points of deadwood. Any less is a matter of taste.
_WORTH_MARKING = 5


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    words: str
    """The move, such as “Discard K♦”."""
    reason: str


@dataclass(frozen=True, slots=True)
class Mark:
    """A move that cost something, by what its player could see at the time."""

    number: int
    seat: int
    played: str
    better: Advice
    cost: float


def advise(seen: View) -> Advice:
    ranked = choices(seen)
    return Advice(ranked[0].move, in_words(seen, ranked[0].move), reason_for(seen, ranked))


def review(states: Sequence[Hand]) -> list[Mark]:
    """Each seat's costliest few, in the order of play. `states` runs from the deal."""
    marks = sorted(_costly_moves(states), key=lambda mark: -mark.cost)
    worst = ([mark for mark in marks if mark.seat == seat][:MOST_MARKS] for seat in (0, 1))
    return sorted((mark for each in worst for mark in each), key=lambda mark: mark.number)


def _costly_moves(states: Sequence[Hand]) -> Iterator[Mark]:
    for before, after in pairwise(states):
        made, seen = after.history[-1], view(before, before.turn)
        move = Move(made.action, None if made.action is Action.TAKE else made.card)
        ranked = choices(seen)
        played = next(choice for choice in ranked if choice.move == move)
        if (cost := ranked[0].worth - played.worth) >= _WORTH_MARKING:
            best = ranked[0].move
            advice = Advice(best, in_words(seen, best), reason_for(seen, ranked, played))
            yield Mark(len(after.history), made.seat, in_words(seen, move), advice, cost)
