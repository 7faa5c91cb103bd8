"""How a house player chooses: keep the cards that lie on the shortest ways to the theme's gin."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product

from gin.cards import HAND_SIZE, Card, Mask, mask_of
from gin.least_deadwood import least_deadwood
from gin.moves import Action, Move
from gin.options import Options
from gin.rules import Rules
from gin.view import View

# How much more a plan counts for each of its cards that is held. Whole numbers keep the choice
# the same on every Python.
_ODDS_PER_CARD = 10


@dataclass(frozen=True, slots=True)
class _Part:
    """One meld of a planned gin. With no mask, it stands for a meld not yet begun."""

    mask: Mask
    missing: int
    is_key: bool = False


def choose(view: View) -> Move:
    """A legal move for the seat on turn. The same view always gives the same move."""
    if Action.DISCARD in view.actions:
        return _knock(view) or Move(Action.DISCARD, _least_useful(view))
    if Action.TAKE in view.actions and _wants(view, view.discards[-1]):
        return Move(Action.TAKE)
    return Move(Action.PASS if Action.PASS in view.actions else Action.DRAW)


def choose_carelessly(view: View) -> Move:
    """Play as if there were no theme, even into a DQ. The move is still a legal one."""
    move = choose(replace(view, rules=_without_a_theme(view.rules.options)))
    # A refused gin would be held for the rest of the hand, so that turn is played by the theme.
    refused = move.action is Action.KNOCK and view.knock_with(move.card) is None
    return choose(view) if refused else move


@lru_cache
def _without_a_theme(options: Options) -> Rules:
    return Rules(options)


def _knock(view: View) -> Move | None:
    knocks = [
        (knock.deadwood, card)
        for card in (None, *view.discardable)
        if (knock := view.knock_with(card)) and knock.verdict.allowed
    ]
    return Move(Action.KNOCK, min(knocks, key=lambda knock: knock[0])[1]) if knocks else None


def _wants(view: View, card: Card) -> bool:
    held = view.held | card
    melded = not view.rules.arrange(held).loose & card
    in_key_meld = any(
        key.mask & card and (key.mask & held).bit_count() > 1 for key in view.rules.key_melds
    )
    # Taking shows the opponent a card and forgoes a draw, so it must buy more than a pair.
    return (melded or in_key_meld) and _cards_from_gin(view, held) < _cards_from_gin(
        view, view.held
    )


def _cards_from_gin(view: View, held: Mask) -> int:
    return min((missing for _, missing in _plans(view, held)), default=held.bit_count())


def _least_useful(view: View) -> Card:
    cards = view.discardable
    # Many plans use the same cards of the hand, so they are added up before the cards are.
    odds: defaultdict[Mask, int] = defaultdict(int)
    for planned, missing in _plans(view, view.held):
        odds[planned & view.held] += _ODDS_PER_CARD ** (HAND_SIZE - missing)
    use = {card: sum(odd for used, odd in odds.items() if used & card) for card in cards}

    aces_high = view.rules.options.aces_high
    if view.rules.knock_limit(view.upcard):
        # Where a knock can end the hand, high cards are shed first unless they are well placed.
        most = max(use.values()) or 1
        return min(
            cards, key=lambda c: least_deadwood(view.held ^ c, aces_high) + 8 * use[c] / most
        )
    return min(cards, key=lambda card: (use[card], -card.points(aces_high)))


def _plans(view: View, held: Mask) -> Iterator[tuple[Mask, int]]:
    """Each gin within reach, as its cards and how many of them are not yet held."""
    parts = _parts(view, held)
    needs_key = any(part.is_key for sized in parts.values() for part in sized)
    shapes = (
        *((*threes, four) for threes, four in product(combinations(parts[3], 2), parts[4])),
        *combinations(parts[5], 2),
    )
    for shape in shapes:
        planned = missing = 0
        for part in shape:
            if planned & part.mask:
                break
            planned |= part.mask
            missing += part.missing
        else:
            if not needs_key or any(part.is_key for part in shape):
                yield planned, missing


def _parts(view: View, held: Mask) -> dict[int, list[_Part]]:
    """By size, the theme's melds that are begun and can still be finished."""
    gone = _out_of_reach(view) & ~held
    keys = {key.mask for key in view.rules.key_melds}
    parts = {3: [_Part(0, 2), _Part(0, 2)], 4: [_Part(0, 3)], 5: []}
    for meld in view.rules.melds:
        size, have = len(meld.cards), (meld.mask & held).bit_count()
        begun = have >= max(2, size - 2) or (meld.mask in keys and size < 5)
        if size in parts and begun and not meld.mask & gone:
            parts[size].append(_Part(meld.mask, size - have, meld.mask in keys))
    return parts


def _out_of_reach(view: View) -> Mask:
    """The discards, and what the opponent was seen to take and has kept."""
    taken = 0
    for seen in view.history:
        if seen.card and seen.seat != view.seat:
            taken = taken | seen.card if seen.action is Action.TAKE else taken & ~seen.card
    return taken | mask_of(view.discards)
