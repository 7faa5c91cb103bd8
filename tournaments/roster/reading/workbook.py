"""xlsx workbooks."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from datetime import date
from typing import Any

from openpyxl.reader.excel import ExcelReader

from gin import Refusal
from gin.refusal import quoted
from tournaments.roster.reading import columns, row_count
from tournaments.roster.reading.encodings import SAVE_AGAIN
from tournaments.roster.reading.sheet import MOST_ROWS, TOO_MANY_ROWS, Row, Sheet, filled_rows

MOST_UNPACKED_MEGABYTES = 100

_ROW = rb"(?:\w{1,8}:)?row\b"
_EMPTY_ROW = re.compile(
    rb"""
    <%b (?=[^<>]*\sr=) [^<>]*+>               # A row that states its number,
    (?: (?<=/>)                                # and either ends at once,
      | (?: <(?:\w{1,8}:)?f\b[^<>]*+>[^<]*+    # or has only formulas
          | <(?!!|/?%b|(?:\w{1,8}:)?f\b)[^<>]*+>\s*+  # and other tags with no text after them.
        ){0,40000} </%b>
    )"""
    % (_ROW, _ROW, _ROW),
    re.VERBOSE,
)


def read(data: bytes) -> Sheet:
    try:
        trimmed = _without_empty_rows(data)
        too_long = _long_sheets(trimmed)
        # openpyxl warns of each feature that it would drop on saving.
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(trimmed, read_only=True, data_only=True)
            reader.read()
            sheets = reader.parser.find_sheets()
            with closing(reader.wb) as book:
                return _roster_in(book, {each.name for each, at in sheets if at.target in too_long})
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook fails with whatever its zip, XML or number parser happens to raise.
        raise Refusal(f"That workbook is damaged and cannot be opened. {SAVE_AGAIN}") from error


def _without_empty_rows(data: bytes) -> io.BytesIO:
    """Formatting whole columns can leave a million, and openpyxl is slow to pass over each."""
    trimmed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(trimmed, "w") as copy:
        # zipfile never unpacks more of a part than its stated size.
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(
                f"That workbook unpacks to more than {MOST_UNPACKED_MEGABYTES} MB. "
                "Save the roster’s sheet by itself, as CSV."
            )
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise Refusal(f"That is a zip, ods or Numbers file, and not xlsx. {SAVE_AGAIN}")
        for name in set(archive.namelist()):
            part = archive.read(name)
            copy.writestr(name, _EMPTY_ROW.sub(b"", part) if "worksheets/" in name else part)
    return trimmed


def _long_sheets(file: io.BytesIO) -> set[str]:
    """The paths of any sheets that are too long, if another may yet be the roster."""
    with zipfile.ZipFile(file) as archive:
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
    if page.title in too_long:
        raise Refusal(TOO_MANY_ROWS)
    rows = filled_rows(
        Row(number, [_text(cell) for cell in cells])
        for number, cells in enumerate(page.iter_rows(), start=1)
        if cells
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
