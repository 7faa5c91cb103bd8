"""The order that a player has dragged their cards into. It is kept on their seat, for one hand."""

from collections.abc import Sequence

from gin import Card
from gin.cards import Mask, cards_in, format_cards, mask_of, parse_cards
from tournaments.tables.models import Seat


def store(seat: Seat, cards: Sequence[Card], held: Mask) -> None:
    """Store this order. Cards no longer held drop out, and any not named go on the right."""
    named = [card for card in cards if card & held]
    seat.own_order = format_cards((*named, *cards_in(held ^ mask_of(named))))


def update(seat: Seat, held: Mask) -> None:
    """Bring a stored order up to date after a draw or a discard."""
    if seat.own_order:
        store(seat, parse_cards(seat.own_order), held)
