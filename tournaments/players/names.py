"""Screen names: what one may be, and when two are the same."""

import unicodedata

from django.core.exceptions import ValidationError

LONGEST = 24
# Characters that Unicode counts as printable, but that draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u034f"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """The form in which names are compared. Made in Python, as SQLite folds only ASCII case."""
    if name.isascii():
        return " ".join(name.lower().split())
    return tidy(tidy(name).casefold())


def validate(name: str) -> None:
    name = tidy(name)
    if "/" in name or "\\" in name:
        raise ValidationError(
            "A screen name cannot contain / or \\, because results are typed as Winner/Nonwinner."
        )
    if not name.isprintable() or any(char in _BLANKS for char in name):
        raise ValidationError("A screen name cannot contain invisible characters.")
    if not any(char.isalnum() for char in name):
        raise ValidationError("A screen name needs at least one letter or digit.")
    if len(name) > LONGEST:
        raise ValidationError(f"A screen name has at most {LONGEST} characters.")


VALIDATORS = [validate]
