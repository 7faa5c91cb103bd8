"""Where the unseen cards probably are, from what the opponent took, left and threw away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import exp

from gin.cards import DECK, Card, Mask, cards_in, mask_of
from gin.moves import Action
from gin.view import View

_WHOLE_DECK = mask_of(DECK)
# What each sign adds to the log-odds that the opponent holds a card of the same rank, the next
# card in the suit, and the next but one.
_DISCARDED = -0.8, -0.4, -0.35
_LEFT = -0.15, -0.2, 0.0
_TAKEN = 0.9, 1.4, 0.6
# Players shed high cards, so with each of their first turns low ones grow likelier.
_DRIFT, _DRIFTING_TURNS, _MIDDLE_POINTS = 0.02, 8, 6


@dataclass(frozen=True, slots=True)
class Reading:
    turns: int
    """How many the opponent has had."""
    taken: Mask
    """What the opponent took from the discards, and has kept."""
    gone: Mask
    """That, and the discards: cards that cannot be drawn."""
    theirs: dict[Card, float]
    """For each unseen card, the chance that the opponent holds it."""

    def chance_theirs(self, card: Card) -> float:
        return 1.0 if card & self.taken else self.theirs.get(card, 0.0)


def read(view: View, guess: bool = True) -> Reading:
    """Without guessing, every unseen card is as likely to be theirs as any other."""
    taken = turns = 0
    for seen in view.history:
        if seen.card and seen.seat != view.turn:
            taken = taken | seen.card if seen.action is Action.TAKE else taken & ~seen.card
            turns += seen.action is Action.DISCARD
    gone = taken | mask_of(view.discards)
    unseen = cards_in(_WHOLE_DECK & ~gone & ~view.held)
    hidden = view.hand_sizes[1 - view.turn] - taken.bit_count()
    if not guess:
        return Reading(turns, taken, gone, dict.fromkeys(unseen, hidden / len(unseen)))

    drift = _DRIFT * min(turns, _DRIFTING_TURNS)
    aces_high = view.rules.options.aces_high
    log_odds = {card: drift * (_MIDDLE_POINTS - card.points(aces_high)) for card in unseen}
    for card, sign in _signs(view):
        for neighbour, distance in _neighbours(card):
            if neighbour in log_odds:
                log_odds[neighbour] += sign[distance]
    return Reading(turns, taken, gone, _adding_up_to(hidden, log_odds))


def _signs(view: View) -> Iterator[tuple[Card, tuple[float, ...]]]:
    on_offer: Card | None = view.upcard
    for seen in view.history:
        if seen.seat == view.turn:
            on_offer = seen.card or on_offer
        elif seen.card:
            yield seen.card, _TAKEN if seen.action is Action.TAKE else _DISCARDED
        elif on_offer:
            yield on_offer, _LEFT
            on_offer = None


@cache
def _neighbours(card: Card) -> list[tuple[Card, int]]:
    """The cards that could share a meld of three with it, and how many ranks away each is."""
    return [
        (other, distance)
        for other in DECK
        if (distance := abs(other.rank - card.rank)) <= (2 if other.suit is card.suit else 0)
        and other != card
    ]


def _adding_up_to(total: int, log_odds: dict[Card, float]) -> dict[Card, float]:
    odds = [exp(value) for value in log_odds.values()]
    scale = total / sum(odds)
    for _ in range(4 if total else 0):
        scale *= total / sum([scale * each / (1 + scale * each) for each in odds])
    chances = (scale * each / (1 + scale * each) for each in odds)
    return dict(zip(log_odds, chances, strict=True))
