"""Deals and hands written as cards."""

from functools import reduce

from gin.cards import DECK, mask_of, parse_cards
from gin.deal import Deal
from gin.hand import apply, start
from gin.moves import parse_move
from gin.options import Options
from gin.rules import Rules

# The first player takes the 8♠ and knocks with the K♥ for a gin of a spade run, a set and a run.
ONE_FROM_GIN = "5s 6s 7s Qh Qc Qd 2d 3d 4d Kh"
# 54 deadwood, and no melds.
RAGS = "As 2c 3h 4c 5h 6c 7h 8c 9h 9d"


def mask(text):
    return mask_of(parse_cards(text))


def rules(*validators, **options):
    return Rules(Options(**options), validators)


def deal(first=ONE_FROM_GIN, second=RAGS, upcard="8s", stock="", dealer=1, restock=()):
    """Seat 0's cards, seat 1's, the upcard and the top of the stock; the rest follow in order."""
    named = parse_cards(f"{first} {second} {upcard} {stock}")
    return Deal.from_deck(
        named + tuple(card for card in DECK if card not in named), dealer, restock
    )


def after(hand, *moves):
    return reduce(apply, map(parse_move, moves), hand)


def dealt(*moves, table=None, **cards):
    return after(start(table or rules(), deal(**cards)), *moves)
