"""When a hand's cards may be shown to those whom its table admits."""

from tournaments.tables.models import Hand
from tournaments.tables.staff import copies


def may_replay(hand: Hand) -> bool:
    """Both hands, and every card that was drawn."""
    return bool(hand.outcome) or may_unseal(hand)


def may_unseal(hand: Hand) -> bool:
    """The whole deck and its salt.

    A hand cut short by a tournament forfeit or by staff stays shut for as long as a ruling may
    have it played on.
    """
    return hand.table.is_over and (bool(hand.outcome) or copies.may_be_shown(hand))
