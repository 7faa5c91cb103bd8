"""Tells that a workbook's sheet is too long from its raw XML, long before openpyxl could.

It may count too few rows, since every row is counted again as it is read, but never too many.
"""

import re
from zipfile import ZipFile

from tournaments.roster.reading.sheet import MOST_ROWS

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_STRINGS = "xl/sharedStrings.xml"
_ROW_END = re.compile(rb"</(?:\w{1,8}:)?row>")
_STRING_START = re.compile(rb"<(?:\w{1,8}:)?si[ />]")
_WORDS = rb"<(?:\w{1,8}:)?t(?: [^<>]{0,40})?> {0,40}(?:[!-%'-;=-~]|[\xc3-\xdf\xe4-\xef])"
_TEXT = re.compile(_WORDS)
_VALUE = re.compile(
    rb"<(?:\w{1,8}:)?c( [^<>]{0,200})?><(?:\w{1,8}:)?v>([\w.-]{1,12})|" + _WORDS,
)


def by_sheet(archive: ZipFile) -> dict[str, int]:
    """By the path of each sheet, counted no further than one past the limit.

    Empty if no sheet is long enough to matter.
    """
    sheets = {name: archive.read(name) for name in archive.namelist() if _SHEET.fullmatch(name)}
    if all(xml.count(b"row>") <= MOST_ROWS for xml in sheets.values()):
        return {}
    filled = _filled_strings(archive)
    return {name: _count(xml, filled) for name, xml in sheets.items()}


def _filled_strings(archive: ZipFile) -> bytes:
    """A flag for each shared string. Pasting the values of empty formulas leaves blank ones."""
    if _STRINGS not in archive.namelist():
        return b""
    xml = archive.read(_STRINGS)
    flags, start = bytearray(), None
    for found in _STRING_START.finditer(xml):
        if start is not None:
            flags.append(bool(_TEXT.search(xml, start, found.start())))
        start = found.end()
    if start is not None:
        flags.append(bool(_TEXT.search(xml, start)))
    return bytes(flags)


def _count(xml: bytes, filled: bytes) -> int:
    count = start = 0
    for end in _ROW_END.finditer(xml):
        cells = _VALUE.finditer(xml, start, end.start())
        count += any(_holds_something(cell, filled) for cell in cells)
        start = end.end()
        if count > MOST_ROWS:
            break
    return count


def _holds_something(cell: re.Match[bytes], filled: bytes) -> bool:
    attributes, value = cell[1] or b"", cell[2]
    if b't="s"' not in attributes and b"t='s'" not in attributes:
        return True
    return value.isdigit() and filled[int(value) : int(value) + 1] == b"\1"
