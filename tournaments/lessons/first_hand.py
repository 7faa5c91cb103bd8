"""A guided hand on a fixed deal. Nothing is stored: the address holds the learner's moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from gin import Refusal, parse_cards
from gin.deal import Deal
from gin.hand import Hand, Phase, apply, start
from gin.moves import parse_move
from gin.rules import Rules
from gin.strategy import Level, choose
from gin.view import view

LEARNER = 0
# Played as the coach says, it has a pass, a set, a run, a choice of outs and a winning knock.
_DECK = parse_cards(
    "9s Kc Ac 9h 5s Js Jd 6h 6s Th  3s Ah Ad 7h 9d 2d Ts 6c Tc 9c  3c  "
    "As 4d 2h 2s Ks 7d Jh 3d Kd 7s Qh Qd 8s Jc 5h 8c 4c 8h 2c 5c 4h Td 6d Qs 3h 8d Kh 5d 4s Qc 7c"
)
WHAT_HAPPENS = {
    Phase.OFFER: "You have ten cards. The card that lies face up is offered to you first.",
    Phase.FIRST_DRAW: "A turn begins by drawing a card.",
    Phase.DRAW: "A turn begins by drawing: an unseen card from the stock, or the top discard.",
    Phase.DISCARD: "Now you have eleven cards, so one must go. Press any card to discard it.",
}


@dataclass(frozen=True)
class Progress:
    hand: Hand
    moves: list[str]
    """The learner's, as far as they were legal."""
    refusal: str = ""


def after(moves: Sequence[str]) -> Progress:
    hand, made = start(Rules(), Deal.from_deck(_DECK, dealer=1 - LEARNER)), list[str]()
    for text in moves:
        try:
            hand = apply(hand, move := parse_move(text))
        except Refusal as refusal:
            return Progress(hand, made, str(refusal))
        made.append(str(move))
        while hand.result is None and hand.turn != LEARNER:
            hand = apply(hand, choose(view(hand, hand.turn), Level.GENTLE))
    return Progress(hand, made)
