"""The coach's marks on a replay. They are shown only once the match is over and not resumed."""

from collections.abc import Sequence

from gin import coach
from gin.hand import Hand as State
from tournaments.replays import secrecy
from tournaments.tables.models import Hand, Table
from tournaments.toolkit import memory


def marks_on(hand: Hand, states: Sequence[State]) -> list[coach.Mark] | None:
    if not secrecy.may_unseal(hand) or _has_resumed_play(hand.table):
        return None
    # Cache the marks: each step of a replay is a request, and reviewing a hand takes about 50 ms.
    key = coach.Mark, hand.pk, hand.deck, len(states)
    if (marks := memory.recall(key)) is None:
        marks = coach.review(states)
        memory.keep(key, marks)
    return list(marks)


def _has_resumed_play(table: Table) -> bool:
    return any(not later.is_over or _has_resumed_play(later) for later in table.resumptions.all())
