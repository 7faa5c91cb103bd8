"""Keeps a spreadsheet from taking text in a CSV file for a formula."""

import re

_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. `unguarded` takes it off."""
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _LIKE_A_FORMULA.match(cell):
        return cell[1:]
    # Some programs write a number as ="007", to keep its leading zeros.
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell
