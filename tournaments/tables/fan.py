"""A player's own hand, grouped by the theme, with what each discard would lead to."""

from dataclasses import dataclass

from gin import Card
from gin.least_deadwood import least_deadwood
from gin.view import View


@dataclass(frozen=True)
class Held:
    card: Card
    is_new: bool
    just_taken: bool
    deadwood_after: int | None = None
    """None when the card cannot be discarded now."""
    ends_hand: str = ""
    """The word for the button, if discarding this card can end the hand."""


@dataclass(frozen=True)
class Group:
    name: str
    cards: list[Held]
    meets_theme: bool = False


@dataclass(frozen=True)
class Fan:
    melds: list[Group]
    loose: list[Held]
    deadwood: int
    ends_hand: str
    big_gin: bool


def fan_of(view: View) -> Fan:
    arranged = view.rules.arrange(view.held)
    melds = [
        Group(
            "Run" if meld.is_run else "Set",
            [_held(view, card) for card in meld.cards],
            meld in view.rules.key_melds,
        )
        for meld in sorted(arranged.melds, key=lambda meld: meld.cards[1].rank)
    ]
    loose = [_held(view, card) for card in arranged.loose_cards]
    words = {held.ends_hand for group in melds for held in group.cards}
    words |= {held.ends_hand for held in loose}
    best = next((word for word in ("Gin", "Knock") if word in words), "")
    return Fan(melds, loose, arranged.deadwood, best, big_gin=view.knock_with(None) is not None)


def _held(view: View, card: Card) -> Held:
    is_new = card == view.drawn
    if card not in view.discardable:
        return Held(card, is_new, just_taken=card == view.just_taken)
    kept = view.held ^ card
    # Gin is offered by ordinary melds. The theme judges it only once it is pressed.
    ordinary = least_deadwood(kept, view.rules.options.aces_high)
    can_end = ordinary <= view.rules.knock_limit(view.upcard)
    word = ("Knock" if ordinary else "Gin") if can_end else ""
    return Held(card, is_new, False, view.rules.arrange(kept).deadwood, word)
