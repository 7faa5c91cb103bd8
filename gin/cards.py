"""Cards, and sets of cards as bit masks: thirteen bits a suit, the ace lowest."""

from collections.abc import Iterable
from enum import StrEnum
from math import floor
from operator import itemgetter
from typing import TypeAlias

from gin.refusal import Refusal, quoted

Mask: TypeAlias = int

ACE = 1
KING = 13
HAND_SIZE = 10
_RANK_CODES = "A23456789TJQK"
RANK_NAMES = dict(enumerate(["ace", *map(str, range(2, 11)), "jack", "queen", "king"], ACE))


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[_SUITS.index(self)]

    @property
    def colour(self) -> str:
        return "red" if self in (Suit.HEARTS, Suit.DIAMONDS) else "black"


_SUITS = tuple(Suit)


class Card(int):
    """One card. Its integer value is its bit, so that `mask & card` asks whether a mask has it."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """From 1 for an ace to 13 for a king."""
        return (self.bit_length() - 1) % KING + 1

    @property
    def suit(self) -> Suit:
        return _SUITS[(self.bit_length() - 1) // KING]

    @property
    def code(self) -> str:
        """As in a record: `Td`."""
        return _RANK_CODES[self.rank - 1] + self.suit[0]

    @property
    def index(self) -> str:
        """As printed in the card's corner: `10`."""
        return "10" if self.rank == 10 else _RANK_CODES[self.rank - 1]

    @property
    def label(self) -> str:
        """As in a sentence: `10♦`."""
        return self.index + self.suit.symbol

    @property
    def name(self) -> str:
        """As spoken: `10 of diamonds`."""
        return f"{RANK_NAMES[self.rank]} of {self.suit}"

    def points(self, aces_high: bool = False) -> int:
        return 15 if aces_high and self.rank == ACE else min(self.rank, 10)

    def __repr__(self) -> str:
        return self.code


DECK = tuple(Card(1 << bit) for bit in range(len(_SUITS) * KING))

_SPELLINGS = {
    (rank + suit).lower(): card
    for card in DECK
    for rank in (card.code[0], card.index)
    for suit in (card.suit[0], card.suit.symbol, "♤♡♢♧"[_SUITS.index(card.suit)])
}
_BY_CODE = {card.code: card for card in DECK}


def card_of(rank: int, suit: Suit) -> Card:
    return DECK[_SUITS.index(suit) * KING + rank - 1]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as `As 10d, K♣`, in the order written."""
    # Nearly all text is several of a record's own codes, which are read in a quarter of the time.
    try:
        cards: tuple[Card, ...] = itemgetter(*text.split())(_BY_CODE)
        # A card that is there twice carries. For the float, see `deadwood`.
        if floor(sum(cards, 0.0)).bit_count() == len(cards):
            return cards
    except (KeyError, TypeError, AttributeError):
        pass
    return _parse_as_typed(text)


def _parse_as_typed(text: str) -> tuple[Card, ...]:
    if not isinstance(text, str):
        raise Refusal(f"Cards are written as text, like “As Td 9h”, not as {quoted(text)}.")
    # Tablet keyboards follow a suit symbol with an invisible variation selector.
    words = text.replace(",", " ").replace("\ufe0f", "").replace("\ufe0e", "").split()
    cards = []
    seen = 0
    for word in words:
        card = _SPELLINGS.get(word.lower())
        if card is None:
            raise Refusal(f"{quoted(word)} is not a card. Write rank then suit, like As or 10d.")
        if seen & card:
            raise Refusal(f"{card.code} appears twice.")
        seen |= card
        cards.append(card)
    return tuple(cards)


def parse_card(text: str) -> Card:
    cards = _parse_as_typed(text)
    if len(cards) != 1:
        raise Refusal(f"Expected one card, not {len(cards)}.")
    return cards[0]


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= card
    return mask


def cards_in(mask: Mask) -> tuple[Card, ...]:
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


def by_rank(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))
