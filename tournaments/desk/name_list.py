"""Reads a pasted list of players: one to a line, as a spreadsheet, a mail or a chat leaves it."""

import csv
import re

from django.core.exceptions import ValidationError

from gin.refusal import quoted
from tournaments.events.models import MOST_PLAYERS
from tournaments.players import names
from tournaments.toolkit.text import visible

LONGEST = 400_000
_LONGEST_LINE = 2000
_MOST_FAULTS = 10
_MARKER = re.compile(r"^(?:[-*•·–—>]\s+|#?\d{1,4}\s*[.):]\s+|\d{1,4}\.(?=[^\W\d]))+")
_WHOLE_NAME = ("screen name", "name", "names", "full name", "player", "players")
_PARTS_OF_A_NAME = ("first name", "last name", "surname")


def read(text: str) -> list[str]:
    """The names in order, or every fault with its line number."""
    if len(text) > LONGEST:
        raise ValidationError(f"That is too long to be a list of {MOST_PLAYERS:,} names.")
    numbered = enumerate(visible(text).splitlines(), start=1)
    lines = [(number, line[:_LONGEST_LINE]) for number, line in numbered if line.strip(" \t,;")]
    heading = _heading(lines[0][1]) if lines else None
    lines = lines[1:] if heading else lines
    if len(lines) > MOST_PLAYERS:
        raise ValidationError(
            f"An event takes at most {MOST_PLAYERS:,} players, not {len(lines):,}."
        )

    faults, found = [], dict[str, tuple[int, str]]()
    for number, line in lines:
        try:
            if name := _name_under(heading, line) if heading else _name_alone(line):
                _check(name, found.get(names.key_of(name)))
                found[names.key_of(name)] = number, name
        except ValidationError as fault:
            faults.append(f"Line {number}, {quoted(names.tidy(line))}: {fault.messages[0]}")
    if faults[_MOST_FAULTS:]:
        faults[_MOST_FAULTS:] = [f"And {len(faults) - _MOST_FAULTS} more."]
    if faults or not found:
        raise ValidationError(faults or "Type or paste the names, one to a line.")
    return [name for _, name in found.values()]


def _heading(line: str) -> tuple[str, list[int]] | None:
    """If the line heads a table: what parts its cells, and which of them hold the name."""
    for separator in "\t;,":
        titles = [cell.casefold().rstrip(":") for cell in _cells(line, separator)]
        whole = [titles.index(title) for title in _WHOLE_NAME if title in titles][:1]
        if columns := whole or [titles.index(t) for t in _PARTS_OF_A_NAME if t in titles]:
            return separator, columns
    return None


def _name_under(heading: tuple[str, list[int]], line: str) -> str:
    separator, columns = heading
    cells = _cells(line, separator)
    return _bare(" ".join(cells[column] for column in columns if column < len(cells)))


def _name_alone(line: str) -> str:
    if _heading(line):
        raise ValidationError("this looks like a heading. Take out the lines above it.")
    cells = [cell for cell in _cells(line, "\t") if cell]
    words = [cell for cell in cells if not cell.rstrip(".").isdecimal()] or cells
    if len(words) > 1:
        raise ValidationError(
            "this has several columns. Paste only the names, or include headings such as "
            "“Name”, or “First name” and “Last name”."
        )
    name = _bare("".join(words))
    if name.count(",") > 1 or ";" in name:
        raise ValidationError("put each name on a line of its own.")
    return name


def _cells(line: str, separator: str) -> list[str]:
    return [names.tidy(cell) for cell in next(csv.reader([line], delimiter=separator))]


def _bare(cell: str) -> str:
    return _MARKER.sub("", names.tidy(cell)).strip(",; ")


def _check(name: str, earlier: tuple[int, str] | None) -> None:
    if earlier:
        raise ValidationError(
            f"that name is on line {earlier[0]} too. Add an initial to tell them apart."
        )
    names.validate(name)
