"""Reads a sheet's rows as members, and names the row and cause of whatever it cannot read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from typing import Any

from gin import Refusal
from gin.refusal import quoted
from tournaments.players import names
from tournaments.roster.reading import cells, columns, dates
from tournaments.roster.reading.columns import Columns, Field
from tournaments.roster.reading.dates import Order
from tournaments.roster.reading.sheet import Row, Sheet

Texts = dict[Field, str]
_TOTAL = re.compile(r"(grand )?(totals?|sum|count|average)\b[\s:\d]*(members)?", re.IGNORECASE)
_MAY_SAY_NOTHING = (Field.EMAIL, Field.NUMBER, Field.RATING, Field.JOINED)


@dataclass(frozen=True, slots=True)
class Member:
    row: int
    name: str
    full_name: str | None = None
    email: str | None = None
    number: str | None = None
    rating: int | float | None = None
    joined: date | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    row: int | None
    """None if it is the whole file's."""
    message: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.message}" if self.row else self.message


@dataclass
class Reading:
    columns: Columns
    members: list[Member] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Choices made on the way, which stop nothing."""
    full_names_alone: dict[int, str] = field(default_factory=dict)
    """By row, where there is a full name and no screen name."""
    doubtful_date: str = ""
    """One that reads either way, if the column does not settle which."""


def read(
    sheet: Sheet,
    assigned: Columns | None = None,
    order: Order | None = None,
    *,
    skip_first_row: bool = False,
) -> Reading:
    """`skip_first_row` is for headings that are not recognised."""
    heading = sheet.heading or (sheet.rows[0] if skip_first_row else None)
    if assigned is None:
        assigned = columns.recognise(heading.cells) if heading else []
    reading = Reading(assigned, notes=list(sheet.notes))
    rows = _beneath(heading, sheet, reading)
    places = [(at, each) for at, each in enumerate(assigned) if each]
    texts = {row.number: _texts(row, places) for row in rows}
    reading.full_names_alone = {
        number: found[Field.FULL_NAME]
        for number, found in texts.items()
        if Field.FULL_NAME in found and Field.NAME not in found
    }
    if fault := _fault_in(assigned, has_rows=bool(rows)):
        reading.problems.append(Problem((heading or sheet.rows[0]).number, fault))
        return reading
    _drop_total(texts, reading)
    _read_members(texts, _settle_order(texts, order, reading), reading)
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def _beneath(heading: Row | None, sheet: Sheet, reading: Reading) -> list[Row]:
    if heading is None:
        return sheet.rows
    if heading != sheet.rows[0]:
        reading.notes.append(f"The headings are in row {heading.number}. Rows above are left out.")
    unused = [
        quoted(cells.tidy(cell))
        for cell, each in zip(heading.cells, reading.columns, strict=False)
        if cell.strip() and not each
    ]
    if unused:
        reading.notes.append(f"Columns left out: {', '.join(unused)}.")
    rows = []
    for row in sheet.rows:
        # Printed lists repeat their headings on each page.
        if row.number <= heading.number or row.cells == heading.cells:
            continue
        if sheet.separator and "".join(row.cells[len(heading.cells) :]).strip():
            message = (
                "This has more cells than there are headings. Give each column a heading, "
                f"and put quotation marks round any cell that has {sheet.separator!r} in it."
            )
            reading.problems.append(Problem(row.number, message))
        else:
            rows.append(row)
    return rows


def _texts(row: Row, places: list[tuple[int, Field]]) -> Texts:
    found = {
        each: text
        for at, each in places
        if (text := cells.tidy(row.cell(at)))
        and not (each in _MAY_SAY_NOTHING and cells.means_nothing(text))
    }
    parts = [found.pop(each) for each in (Field.FIRST_NAME, Field.LAST_NAME) if each in found]
    if parts:
        found.setdefault(Field.FULL_NAME, " ".join(parts))
    return found


def _fault_in(assigned: Columns, has_rows: bool) -> str:
    if Field.NAME not in assigned:
        return "No column is known to hold the screen names. Head one “Screen name”."
    for each in Field:
        letters = [columns.letter(at) for at, held in enumerate(assigned) if held is each]
        if letters[1:]:
            return f"Columns {' and '.join(letters)} each hold “{each.label}”. Keep one of them."
    return "" if has_rows else "No member can be read beneath these headings."


def _drop_total(texts: dict[int, Texts], reading: Reading) -> None:
    last = max(texts)
    first_cell = next(iter(texts[last].values()), "")
    if _TOTAL.fullmatch(first_cell) and not {Field.EMAIL, Field.JOINED} <= texts[last].keys():
        others = [text for text in texts[last].values() if text != first_cell]
        if all(re.fullmatch(r"[\d.,]+", text) for text in others):
            reading.notes.append(f"Row {last} is a total, and is left out.")
            reading.full_names_alone.pop(last, None)
            del texts[last]


def _settle_order(texts: dict[int, Texts], chosen: Order | None, reading: Reading) -> Order | None:
    column = {row: found[Field.JOINED] for row, found in texts.items() if Field.JOINED in found}
    shown = dates.order_of(column.values())
    row = next((row for row, text in column.items() if dates.is_ambiguous(text)), None)
    if row and not shown:
        reading.doubtful_date = column[row]
        if not chosen:
            message = (
                f"The date {quoted(column[row])} could be day-first or month-first, "
                "and the rest of the column does not settle it. Say which."
            )
            reading.problems.append(Problem(row, message))
    return chosen or shown


def _read_members(texts: dict[int, Texts], order: Order | None, reading: Reading) -> None:
    parsers: dict[Field, Callable[[str], Any]] = {
        Field.NAME: cells.screen_name,
        Field.FULL_NAME: cells.full_name,
        Field.EMAIL: cells.email,
        Field.NUMBER: cells.number,
        Field.RATING: cells.rating,
        Field.JOINED: cache(partial(dates.parse, order=order)),
    }
    first_rows: dict[tuple[Field, str], int] = {}
    for row, found in texts.items():
        values, faults = {}, []
        for each, text in found.items():
            try:
                values[each.value] = parsers[each](text)
                if each in (Field.NAME, Field.NUMBER):
                    first = first_rows.setdefault((each, names.key_of(values[each])), row)
                    if first != row:
                        raise Refusal(f"is in row {first} too. Each member needs their own.")
            except Refusal as refusal:
                faults.append(f"{each.label} {quoted(text)} {refusal}")
        if Field.NAME not in found:
            faults.append("There is no screen name. Add one, or take the row out.")
        reading.problems += [Problem(row, fault) for fault in faults]
        undecided = order is None and dates.is_ambiguous(found.get(Field.JOINED, ""))
        if not faults and not undecided:
            reading.members.append(Member(row, **values))
