"""The headings that people use, and the field that each stands for."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum


class Field(StrEnum):
    NAME = "name"
    FULL_NAME = "full_name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    NUMBER = "number"
    RATING = "rating"
    JOINED = "joined"

    @property
    def label(self) -> str:
        return _HEADINGS[self][0]


Columns = Sequence[Field | None]
"""What each column holds, from the left. None is a column that is left out."""

# The likeliest come first, and win when a sheet has two.
_HEADINGS = {
    field: headings.split(", ")
    for field, headings in {
        Field.NAME: "Screen name, Pogo name, Pogo, Pogo ID, User name, Nickname, Nick, Handle, "
        "Alias, Display name, Player, Player name, Name, Member name, Member",
        Field.FULL_NAME: "Full name, Real name, Name, Member name, Player name",
        Field.FIRST_NAME: "First name, Given name, Forename, First",
        Field.LAST_NAME: "Last name, Surname, Family name, Last",
        Field.EMAIL: "Email, Email address, Mail, Mail address, Email addr, Contact email",
        Field.NUMBER: "Member number, Member no, Member num, Member nr, Member ID, "
        "Membership number, Membership no, Membership ID, Player number, Player ID, Number, ID",
        Field.RATING: "Rating, Elo, Elo rating, Current rating, Club rating",
        Field.JOINED: "Joined, Date joined, Join date, Joined on, Joined date, Joined at, "
        "Joining date, Date of joining, Member since, Since, Start date",
    }.items()
}


def _key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[:80]).casefold().replace("#", "number")
    # A bare # counts the rows, and is nobody's member number.
    if heading.strip() == "#":
        return ""
    return re.sub(r"\(.*?\)|[\W_]", "", plain).removesuffix("s")


_KEYS = {field: [_key(each) for each in headings] for field, headings in _HEADINGS.items()}


def recognise(cells: Sequence[str]) -> list[Field | None]:
    keys = [_key(cell) for cell in cells]
    found: list[Field | None] = [None] * len(cells)
    for field, known in _KEYS.items():
        places = [at for key in known for at, each in enumerate(keys) if each == key]
        free = [at for at in places if found[at] is None]
        # A heading that is there twice is taken twice, so that the reader asks which is meant.
        for at in free:
            if keys[at] == keys[free[0]]:
                found[at] = field
    return found


def score(cells: Sequence[str]) -> int:
    return len(set(recognise(cells)) - {None})


def letter(column: int) -> str:
    """As a spreadsheet names it: A for 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
