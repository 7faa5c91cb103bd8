"""xlsx workbooks."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from datetime import date
from typing import Any

import openpyxl

from gin import Refusal
from gin.refusal import quoted
from tournaments.roster.reading import columns, row_count
from tournaments.roster.reading.encodings import SAVE_AGAIN
from tournaments.roster.reading.sheet import MOST_ROWS, TOO_MANY_ROWS, Row, Sheet, filled_rows

MOST_UNPACKED_MEGABYTES = 100


def read(data: bytes) -> Sheet:
    try:
        too_long = _check_archive(data)
        # openpyxl warns of each feature that it would drop on saving.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                return _roster_in(book, too_long)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook fails with whatever its zip, XML or number parser happens to raise.
        raise Refusal(f"That workbook is damaged and cannot be opened. {SAVE_AGAIN}") from error


def _check_archive(data: bytes) -> set[str]:
    """The paths of any sheets that are too long, if another may yet be the roster."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more of a part than its stated size.
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(
                f"That workbook unpacks to more than {MOST_UNPACKED_MEGABYTES} MB. "
                "Save the roster’s sheet by itself, as CSV."
            )
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise Refusal(f"That is a zip, ods or Numbers file, and not xlsx. {SAVE_AGAIN}")
        counts = row_count.by_sheet(archive)
    too_long = {path for path, count in counts.items() if count > MOST_ROWS}
    if too_long and not any(counts[path] for path in counts.keys() - too_long):
        raise Refusal(TOO_MANY_ROWS)
    return too_long


def _roster_in(book: Any, too_long: set[str]) -> Sheet:
    """The visible sheet with the most headings; of equals, the first."""
    pages = [page for page in book.worksheets if page.sheet_state == "visible"]
    for page in pages:
        # Some programs state a size that is too small, which would drop rows.
        page.reset_dimensions()
    page = max(pages, key=_headings_in)
    if page._worksheet_path in too_long:
        raise Refusal(TOO_MANY_ROWS)
    rows = filled_rows(
        Row(number, [_text(cell) for cell in cells])
        for number, cells in enumerate(page.iter_rows(), start=1)
    )
    return Sheet(rows, (f"Only the sheet {quoted(page.title)} was read.",) if pages[1:] else ())


def _headings_in(page: Any) -> int:
    top = page.iter_rows(max_row=100, values_only=True)
    return max((columns.score([str(each) for each in row if each]) for row in top), default=-1)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if value != int(value):
        # So that three decimals are not taken for thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", str(value))
    # A member number shown as 007 is stored as 7.
    shown = cell.number_format or ""
    return str(int(value)).zfill(len(shown) if set(shown) == {"0"} else 0)
