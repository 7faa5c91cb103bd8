"""Engine states, rebuilt from the stored deals and moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from gin import hand as engine
from gin.cards import parse_cards
from gin.deal import Deal
from gin.moves import parse_move
from gin.rules import Rules
from gin.sheet import Sheet, add_hand
from gin.showdown import Outcome, Result
from tournaments.tables.models import Hand, Table

_MOST_REMEMBERED = 2000


@dataclass(frozen=True)
class Position:
    """Where a match stands: its score sheet, and the latest hand if one has been dealt."""

    sheet: Sheet
    hand: engine.Hand | None = None
    hand_id: int = 0
    hand_number: int = 0


_remembered: dict[int, tuple[int, Position]] = {}


def position_of(table: Table) -> Position:
    version, position = _remembered.get(table.pk, (None, None))
    if position and version == table.cards_version:
        return position
    return _position_after(table.ruleset.rules, list(table.hands.all()))


def remember(table: Table, position: Position) -> None:
    """Spare this process the next rebuild. Call it only for a version that is committed."""
    if len(_remembered) >= _MOST_REMEMBERED:
        forget()
    _remembered[table.pk] = table.cards_version, position


def forget() -> None:
    _remembered.clear()


def opening(rules: Rules, sheet: Sheet, deal: Deal) -> engine.Hand:
    return engine.start(rules.plain() if sheet.tie_break else rules, deal, sheet.points)


def every_hand(table: Table) -> Iterator[engine.Hand]:
    rows = list(table.hands.all())
    for count in range(1, len(rows) + 1):
        if hand := _position_after(table.ruleset.rules, rows[:count]).hand:
            yield hand


def _position_after(rules: Rules, rows: Sequence[Hand]) -> Position:
    if not rows:
        return Position(Sheet(rules.options, dealer=0))
    *earlier, last = rows
    sheet = reduce(_add_row, earlier, Sheet(rules.options, rows[0].dealer))
    deal = Deal.from_deck(parse_cards(last.deck), last.dealer, parse_cards(last.restock))
    moves = map(parse_move, last.moves.values_list("text", flat=True))
    hand = reduce(engine.apply, moves, opening(rules, sheet, deal))
    return Position(_add_row(sheet, last), hand, last.pk, last.number)


def _add_row(sheet: Sheet, row: Hand) -> Sheet:
    if not row.outcome:
        return sheet
    return add_hand(sheet, Result(Outcome(row.outcome), row.winner, row.points, row.match_loser))
