"""The roster as files that a spreadsheet opens safely and that import back unchanged."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from tournaments.players.models import Player
from tournaments.roster import importing, plans
from tournaments.roster.reading import columns, delimited
from tournaments.roster.reading.columns import Field

_FIELDS = (Field.NAME, Field.FULL_NAME, Field.EMAIL, Field.NUMBER, Field.RATING, Field.JOINED)
_WIDTHS = (26, 30, 34, 16, 8, 12)


def _rows() -> Iterator[list[Any]]:
    yield [field.label for field in _FIELDS]
    zone = importing.club_zone()
    for player in Player.objects.members():
        yield [player.name, *plans.stored(player, zone).values()]


def as_csv() -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [delimited.guarded(cell) if isinstance(cell, str) else cell for cell in row]
        for row in _rows()
    )
    # Without the byte-order mark, Excel spoils the accents.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx() -> bytes:
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet("Roster")
    page.freeze_panes = "A2"
    for at, width in enumerate(_WIDTHS):
        page.column_dimensions[columns.letter(at)].width = width
    for row in _rows():
        page.append([_text_cell(page, cell) if isinstance(cell, str) else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _text_cell(page: Any, text: str) -> Any:
    cell = WriteOnlyCell(page, text or None)
    if text:
        # openpyxl takes a leading = for a formula. The format keeps it text when edited, too.
        cell.data_type = "s"
    cell.number_format = "@"
    return cell
