"""A grid of text, which every kind of file is turned into first."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gin import Refusal
from tournaments.roster.reading import columns

MOST_ROWS = 50_000
TOO_MANY_ROWS = f"That has more than {MOST_ROWS:,} rows. Import it in parts."
MOST_COLUMNS = 200
HEADINGS_WITHIN = 30


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it, counting titles and empty rows."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Only those with something in them."""
    notes: tuple[str, ...] = ()
    separator: str = ""

    @cached_property
    def heading(self) -> Row | None:
        """The row with the most headings, since a title may be a heading's word too."""
        top = self.rows[:HEADINGS_WITHIN]
        best = max(top, key=lambda row: columns.score(row.cells), default=None)
        if best is None or not (found := columns.score(best.cells)):
            return None
        # One word under a row as full as its own is a member who is called Nick.
        above = [row for row in top if row.number < best.number]
        if found == 1 and any(_filled(row) >= _filled(best) > 1 for row in above):
            return None
        is_a_name = best.cells[0].strip().casefold() in ("nick", "alias", "elo", "pogo")
        return None if found == 1 and above and is_a_name else best

    @cached_property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Stops as soon as there are too many."""
    kept = []
    for number, cells in rows:
        if not "".join(cells).strip():
            continue
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise Refusal(f"Row {number} has more than {MOST_COLUMNS} columns. Take some out.")
        kept.append(Row(number, cells[:MOST_COLUMNS]))
        if len(kept) > MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
    return kept
