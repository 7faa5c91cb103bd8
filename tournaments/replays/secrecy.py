"""When a hand's cards may be shown to the table's players and watchers."""

from tournaments.tables.models import Hand
from tournaments.tables.staff import copies


def may_replay(hand: Hand) -> bool:
    """Whether both hands, and every card that was drawn, may be shown."""
    return bool(hand.outcome) or may_unseal(hand)


def may_unseal(hand: Hand) -> bool:
    """Whether the whole deck and its salt may be shown.

    A hand cut short by a tournament forfeit or by staff stays secret for as long as a ruling may
    resume it.
    """
    return hand.table.is_over and (bool(hand.outcome) or copies.may_be_shown(hand))
