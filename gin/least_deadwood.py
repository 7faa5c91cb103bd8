"""Least deadwood as a bare number: a table lookup for each suit, with the sets tried on top."""

from collections.abc import Iterable
from functools import cache

from gin.cards import DECK, HAND_SIZE, KING, Card, Mask, parse_cards
from gin.refusal import Refusal

_ONE_SUIT = (1 << KING) - 1
_ALL_ACES = sum(DECK[::KING])


def deadwood(cards: Iterable[Card] | str, *, aces_high: bool = False) -> int:
    """The least deadwood that these cards (eleven at most, none discarded) can be melded to."""
    held = parse_cards(cards) if isinstance(cards, str) else tuple(cards)
    if len(held) > HAND_SIZE + 1:
        raise Refusal(f"A hand holds at most {HAND_SIZE + 1} cards, not {len(held)}.")
    mask = sum(held)
    if mask.bit_count() != len(held):
        raise Refusal("A hand cannot hold the same card twice.")
    return least_deadwood(mask, aces_high)


def least_deadwood(mask: Mask, aces_high: bool) -> int:
    spades, hearts = mask & _ONE_SUIT, mask >> KING & _ONE_SUIT
    diamonds, clubs = mask >> 2 * KING & _ONE_SUIT, mask >> 3 * KING
    left = _points_outside_runs(aces_high)
    least = left[spades] + left[hearts] + left[diamonds] + left[clubs]

    set_ranks = spades & hearts & (diamonds | clubs) | diamonds & clubs & (spades | hearts)
    while set_ranks:
        rank = set_ranks & -set_ranks
        set_ranks ^= rank
        of_rank = mask & _ALL_ACES * rank
        least = min(least, least_deadwood(mask ^ of_rank, aces_high))
        if of_rank.bit_count() == 4:
            for shift in range(0, 4 * KING, KING):
                least = min(least, least_deadwood(mask ^ of_rank | rank << shift, aces_high))
    return least


def points_in(mask: Mask, aces_high: bool) -> int:
    points = _points(aces_high)
    return sum(points[mask >> shift & _ONE_SUIT] for shift in range(0, 4 * KING, KING))


@cache
def _points(aces_high: bool) -> list[int]:
    """The points in each of the 8,192 holdings of one suit."""
    points = [0]
    for card in DECK[:KING]:
        value = card.points(aces_high)
        points += [lower + value for lower in points]
    return points


@cache
def _points_outside_runs(aces_high: bool) -> list[int]:
    points = _points(aces_high)
    left = [points[_outside_runs(holding)] for holding in range(len(points))]
    if aces_high:
        for holding in range(1, len(points), 2):
            loose = _outside_runs(holding - 1 | 1 << KING)
            left[holding] = min(left[holding], points[loose & _ONE_SUIT | loose >> KING])
    return left


def _outside_runs(holding: int) -> int:
    starts = holding & holding >> 1 & holding >> 2
    return holding & ~(starts | starts << 1 | starts << 2)
