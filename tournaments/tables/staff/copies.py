"""Whether an unfinished hand may be shown, or resumed. It must never allow both.

Resuming a match copies its hands to a new table, so every copy of the hand counts.
"""

from django.db.models import Count, Q

from tournaments.tables.models import Ending, Hand, Table


def may_be_shown(hand: Hand) -> bool:
    """Whether the cards of this unfinished hand may be shown."""
    return _will_not_resume(hand.table) and not _may_yet_be_played(_copies_of(hand))


def can_resume(hand: Hand) -> bool:
    """Whether this unfinished hand may be resumed: nobody has seen more than its moves show."""
    copies = _copies_of(hand)
    shown = any(_will_not_resume(copy.table) for copy in copies) and not _may_yet_be_played(copies)
    return hand in _furthest(copies) and not _will_not_resume(hand.table) and not shown


def _will_not_resume(table: Table) -> bool:
    conceded = table.ending == Ending.CONCEDED and not table.stopped
    return table.is_over and (table.unsealed or table.casual or conceded)


def _copies_of(hand: Hand) -> dict[Hand, int]:
    """The hand and all its copies, each with its number of moves."""
    original = hand.original_id or hand.pk
    rows = Hand.objects.filter(Q(pk=original) | Q(original=original)).select_related("table")
    return {row: row.played for row in rows.annotate(played=Count("moves"))}


def _furthest(copies: dict[Hand, int]) -> list[Hand]:
    """The copies with the most moves. Only they can resume: in the rest, later cards are known."""
    if any(copy.outcome for copy in copies):
        return []
    return [copy for copy, played in copies.items() if played == max(copies.values())]


def _may_yet_be_played(copies: dict[Hand, int]) -> bool:
    """Whether a table is playing the hand, or a ruling may yet resume it."""
    resumed = {copy.table.resumed_from_id for copy in copies}
    return any(
        not _will_not_resume(copy.table) and copy.table_id not in resumed
        for copy in _furthest(copies)
    )
