"""When a hand's cards may be shown to those whom its table admits."""

from tournaments.tables.models import Ending, Hand


def may_replay(hand: Hand) -> bool:
    """Both hands, and every card that was drawn."""
    return bool(hand.outcome) or may_unseal(hand)


def may_unseal(hand: Hand) -> bool:
    """The whole deck and its salt.

    A hand cut short by a tournament forfeit or by staff stays shut, because a ruling may have it
    played on.
    """
    table = hand.table
    conceded = table.ending == Ending.CONCEDED and not table.stopped
    final = bool(hand.outcome) or table.casual or conceded
    return table.is_over and final
