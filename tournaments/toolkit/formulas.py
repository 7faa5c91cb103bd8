"""Keeps a spreadsheet from taking text in a CSV file for a formula."""

import re

_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(cell: str) -> str:
    """With an apostrophe in front if a spreadsheet would run it. Reading takes that off again."""
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _LIKE_A_FORMULA.match(cell):
        return cell[1:]
    # How some programs keep a number's leading zeros.
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell
