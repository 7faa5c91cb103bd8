from dataclasses import dataclass, field
from random import Random

from gin.cards import DECK, HAND_SIZE, Card
from gin.refusal import Refusal

STOCK_SIZE = len(DECK) - 2 * HAND_SIZE - 1


@dataclass(frozen=True, slots=True)
class Deal:
    """All the chance in one hand. Hidden cards stay out of its repr, and so out of logs."""

    hands: tuple[tuple[Card, ...], tuple[Card, ...]] = field(repr=False)
    upcard: Card
    stock: tuple[Card, ...] = field(repr=False)
    dealer: int = 1
    restock: tuple[Card, ...] = field(default=(), repr=False)
    """The order that cards take in a second-pass shuffle. Those not shuffled in are skipped."""

    def __post_init__(self) -> None:
        for seat, cards in enumerate(self.hands):
            if len(cards) != HAND_SIZE:
                who = "dealer" if seat == self.dealer else "non-dealer"
                raise Refusal(f"The {who} is dealt {HAND_SIZE} cards, not {len(cards)}.")
        if len(self.stock) != STOCK_SIZE:
            raise Refusal(f"The stock starts with {STOCK_SIZE} cards, not {len(self.stock)}.")
        deck = self.deck
        if len(set(deck)) != len(deck):
            twice = next(card for card in deck if deck.count(card) > 1)
            raise Refusal(f"{twice.code} is dealt twice.")

    @classmethod
    def from_deck(
        cls, deck: tuple[Card, ...], dealer: int, restock: tuple[Card, ...] = ()
    ) -> "Deal":
        hands = deck[:HAND_SIZE], deck[HAND_SIZE : 2 * HAND_SIZE]
        return cls(hands, deck[2 * HAND_SIZE], deck[-STOCK_SIZE:], dealer, restock)

    @property
    def deck(self) -> tuple[Card, ...]:
        """Seat 0's cards, seat 1's, the upcard, then the stock from the top."""
        return (*self.hands[0], *self.hands[1], self.upcard, *self.stock)


def shuffle(chance: Random, dealer: int, second_pass: bool = False) -> Deal:
    deck = tuple(chance.sample(DECK, len(DECK)))
    restock = tuple(chance.sample(DECK, len(DECK))) if second_pass else ()
    return Deal.from_deck(deck, dealer, restock)
