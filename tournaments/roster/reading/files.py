"""Tells what a file is from its contents, since its name often says otherwise."""

from gin import Refusal
from tournaments.roster.reading import delimited, encodings
from tournaments.roster.reading.sheet import Sheet

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    b"<?xml": "an XML document",
    b"<html": "a web page",
    b"<!DOCTYPE": "a web page",
}


def open_sheet(content: bytes | str) -> Sheet:
    """From a file's bytes, or from pasted text."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"That is more than {MOST_MEGABYTES} MB. Import it in parts.")
    sheet = delimited.read(content) if isinstance(content, str) else _from_bytes(content)
    if not sheet.rows:
        raise Refusal("That is empty: there are no rows in it.")
    return sheet


def _from_bytes(data: bytes) -> Sheet:
    if data.startswith(b"PK\x03\x04"):
        # Loading openpyxl takes longer than reading most CSV files.
        from tournaments.roster.reading import workbook

        return workbook.read(data)
    for start, kind in _NOT_READ.items():
        if data.startswith(start):
            raise Refusal(f"That file is {kind}. {encodings.SAVE_AGAIN}")
    text, guess = encodings.decode(data)
    note = f"The file does not name its encoding, and was read as {guess}. Check accented names."
    return delimited.read(text, (note,) if guess else ())
