"""Reads a pasted list of players: one to a line, as a spreadsheet, a mail or a chat leaves it."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from gin.refusal import quoted
from tournaments.events.models import MOST_PLAYERS
from tournaments.players import names

LONGEST = 400_000
_MOST_FAULTS = 10
_MARKER = re.compile(r"^(?:[-*•·–—>]\s+|#?\d{1,4}\s*[.):]\s+|\d{1,4}\.(?=[^\W\d]))+")
_HEADINGS = {"name", "names", "player", "players", "screen name"}
# They join letters in several scripts, and a screen name with one in it is refused, not changed.
_JOINERS = "\u200c\u200d"


def read(text: str) -> list[str]:
    """The names in order, or every fault with its line number."""
    if len(text) > LONGEST:
        raise ValidationError(f"That is too long to be a list of {MOST_PLAYERS:,} names.")
    rows = [(number, _name_in(line)) for number, line in enumerate(text.splitlines(), start=1)]
    rows = [(number, name) for number, name in rows if name]
    if rows[1:] and rows[0][1].casefold().rstrip(":") in _HEADINGS:
        rows = rows[1:]
    if len(rows) > MOST_PLAYERS:
        raise ValidationError(
            f"An event takes at most {MOST_PLAYERS:,} players, not {len(rows):,}."
        )

    faults: list[str] = []
    first_on: dict[str, int] = {}
    for number, name in rows:
        if fault := _fault(name, first_on.get(names.key_of(name))):
            faults.append(f"Line {number}, {quoted(name)}: {fault}")
        first_on.setdefault(names.key_of(name), number)
    if faults[_MOST_FAULTS:]:
        faults[_MOST_FAULTS:] = [f"And {len(faults) - _MOST_FAULTS} more."]
    if faults or not rows:
        raise ValidationError(faults or "Type or paste the names, one to a line.")
    return [name for _, name in rows]


def _name_in(line: str) -> str:
    line = "".join(char for char in line if unicodedata.category(char) != "Cf" or char in _JOINERS)
    # A spreadsheet's cells come with tabs between them: perhaps a number, then the parts of a name.
    cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
    words = [cell for cell in cells if not cell.rstrip(".").isdecimal()] if cells[1:] else cells
    return _unquoted(_MARKER.sub("", names.tidy(" ".join(words))).strip(",; "))


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] in '"“' and cell[-1] in '"”'
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def _fault(name: str, earlier_line: int | None) -> str:
    if earlier_line:
        return f"that name is on line {earlier_line} too. Add an initial to tell them apart."
    try:
        names.validate(name)
    except ValidationError as error:
        return error.messages[0]
    return ""
