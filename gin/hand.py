"""One hand, from the deal to its result, as immutable states."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from gin.cards import Card, Mask, format_cards, mask_of
from gin.deal import Deal
from gin.moves import Action, Move
from gin.refusal import Refusal
from gin.rules import Rules
from gin.showdown import Outcome, Result, Showdown, show_down

STOCK_FLOOR = 2
MOST_TURNS_WITHOUT_A_DRAW = 40


class Phase(StrEnum):
    OFFER = "offer"
    FIRST_DRAW = "first-draw"
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


ALLOWED_ACTIONS: dict[Phase, tuple[Action, ...]] = {
    Phase.OFFER: (Action.TAKE, Action.PASS),
    Phase.FIRST_DRAW: (Action.DRAW,),
    Phase.DRAW: (Action.DRAW, Action.TAKE),
    Phase.DISCARD: (Action.DISCARD, Action.KNOCK),
    Phase.OVER: (),
}
_WHAT_TO_DO = {
    Phase.OFFER: "First take the upcard or pass.",
    Phase.FIRST_DRAW: "Both players passed the upcard, so draw from the stock.",
    Phase.DRAW: "First draw from the stock or take the top discard.",
    Phase.DISCARD: "You have drawn already. Now discard.",
    Phase.OVER: "This hand is over.",
}


class MissingRestock(Refusal):
    """The fault lies with the deal, not with the move that ran the stock down."""


@dataclass(frozen=True, slots=True)
class Seen:
    """A move as anyone at the table saw it: a draw shows no card, a take does."""

    seat: int
    action: Action
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Hand:
    """Hidden cards stay out of its repr, and so out of logs."""

    rules: Rules
    deal: Deal
    scores: tuple[int, int]
    held: tuple[Mask, Mask] = field(repr=False)
    stock: tuple[Card, ...] = field(repr=False)
    discards: tuple[Card, ...]
    turn: int
    phase: Phase = Phase.OFFER
    drawn: Card | None = field(default=None, repr=False)
    history: tuple[Seen, ...] = ()
    turns_without_a_draw: int = 0
    restock: tuple[Card, ...] = field(default=(), repr=False)
    """The stock as the second-pass shuffle left it, once that has happened."""
    result: Result | None = None
    showdown: Showdown | None = None

    @property
    def just_taken(self) -> Card | None:
        """The card that may not be discarded in this turn."""
        taken = self.phase is Phase.DISCARD and self.history[-1].action is Action.TAKE
        return self.drawn if taken else None


def start(rules: Rules, deal: Deal, scores: tuple[int, int] = (0, 0)) -> Hand:
    held = mask_of(deal.hands[0]), mask_of(deal.hands[1])
    return Hand(rules, deal, scores, held, deal.stock, (deal.upcard,), turn=1 - deal.dealer)


def apply(hand: Hand, move: Move) -> Hand:
    """The state after the player on turn makes this move, or a refusal that says why not."""
    if move.action not in ALLOWED_ACTIONS[hand.phase]:
        raise Refusal(_WHAT_TO_DO[hand.phase])
    match move.action:
        case Action.PASS:
            return _pass(hand)
        case Action.TAKE:
            return _take(hand)
        case Action.DRAW:
            return _draw(hand)
        case Action.DISCARD:
            return _discard(hand, move.card)
        case Action.KNOCK:
            return _knock(hand, move.card)


def _pass(hand: Hand) -> Hand:
    return replace(
        hand,
        turn=1 - hand.turn,
        phase=Phase.FIRST_DRAW if hand.turn == hand.deal.dealer else Phase.OFFER,
        history=(*hand.history, Seen(hand.turn, Action.PASS)),
    )


def _take(hand: Hand) -> Hand:
    card = hand.discards[-1]
    return replace(
        hand,
        held=_toggled(hand, card),
        discards=hand.discards[:-1],
        phase=Phase.DISCARD,
        drawn=card,
        history=(*hand.history, Seen(hand.turn, Action.TAKE, card)),
        turns_without_a_draw=hand.turns_without_a_draw + 1,
    )


def _draw(hand: Hand) -> Hand:
    return replace(
        hand,
        held=_toggled(hand, hand.stock[0]),
        stock=hand.stock[1:],
        phase=Phase.DISCARD,
        drawn=hand.stock[0],
        history=(*hand.history, Seen(hand.turn, Action.DRAW)),
        turns_without_a_draw=0,
    )


def _discard(hand: Hand, card: Card | None) -> Hand:
    if card is None:
        raise Refusal("Pick a card to discard.")
    hand = replace(
        hand,
        held=_without(hand, card),
        discards=(*hand.discards, card),
        turn=1 - hand.turn,
        phase=Phase.DRAW,
        drawn=None,
        history=(*hand.history, Seen(hand.turn, Action.DISCARD, card)),
    )
    run_down = len(hand.stock) <= STOCK_FLOOR
    if run_down and hand.rules.options.second_pass and not hand.restock:
        return _second_pass(hand)
    if run_down or hand.turns_without_a_draw >= MOST_TURNS_WITHOUT_A_DRAW:
        return replace(hand, phase=Phase.OVER, result=Result(Outcome.DEAD))
    return hand


def _second_pass(hand: Hand) -> Hand:
    shuffled_in = (*hand.stock, *hand.discards[:-1])
    if missing := [card for card in shuffled_in if card not in hand.deal.restock]:
        raise MissingRestock(f"The second pass needs a restock with {format_cards(missing)}.")
    stock = tuple(card for card in hand.deal.restock if card in shuffled_in)
    return replace(hand, stock=stock, restock=stock, discards=hand.discards[-1:])


def _knock(hand: Hand, card: Card | None) -> Hand:
    if card is None and not hand.rules.options.big_gin:
        raise Refusal("This table does not play big gin, so a knock needs a discard.")
    held = _without(hand, card) if card else hand.held
    showdown = show_down(hand.rules, held, hand.turn, hand.deal.upcard, hand.scores)
    return replace(
        hand,
        held=held,
        discards=(*hand.discards, card) if card else hand.discards,
        phase=Phase.OVER,
        drawn=None,
        history=(*hand.history, Seen(hand.turn, Action.KNOCK, card)),
        result=showdown.result,
        showdown=showdown,
    )


def _without(hand: Hand, card: Card) -> tuple[Mask, Mask]:
    if not hand.held[hand.turn] & card:
        raise Refusal(f"You do not hold {card.label}.")
    if card == hand.just_taken:
        raise Refusal(f"You just took {card.label}, so you cannot discard it in this turn.")
    return _toggled(hand, card)


def _toggled(hand: Hand, card: Card) -> tuple[Mask, Mask]:
    first, second = hand.held
    return (first, second ^ card) if hand.turn else (first ^ card, second)
