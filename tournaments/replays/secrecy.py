"""When a hand's cards may be shown to those whom its table admits."""

from tournaments.tables.models import Ending, Hand


def may_replay(hand: Hand) -> bool:
    """Both hands, and every card that was drawn."""
    return bool(hand.outcome) or may_unseal(hand)


def may_unseal(hand: Hand) -> bool:
    """The whole deck and its salt.

    A hand cut short by a tournament forfeit stays shut, because a ruling may have it played on.
    """
    table = hand.table
    final = bool(hand.outcome) or table.casual or table.ending == Ending.CONCEDED
    return table.is_over and final
