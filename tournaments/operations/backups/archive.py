"""A backup file: gzipped lines of JSON, the same whichever database it came from.

First comes a header. Then each table has an object that describes it, and a list for each row.
Every later version must go on reading this.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from gin import Refusal
from tournaments.operations.versions import Migration, is_newer

SUFFIX = ".upcard"
_FORMAT = 1
_OPENING = b'{"upcard_backup":'
_BATCH_BYTES = 256 * 1024

Row = list[Any]


@dataclass(frozen=True)
class Header:
    version: str
    club: str
    made_at: str
    migrations: list[Migration]
    secret_key: str = field(repr=False)


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    last_id: int | None
    """The highest ever given out, whose row may be gone. No id is used twice."""


def write(path: Path, header: Header, tables: Iterable[tuple[Table, Iterable[Row]]]) -> None:
    with path.open("wb") as raw, gzip.GzipFile("", "wb", 6, raw, mtime=0) as file:
        file.write(_line({"upcard_backup": _FORMAT} | asdict(header)))
        for table, rows in tables:
            file.write(_line(asdict(table)))
            file.writelines(map(_line, rows))


def check(path: Path) -> Header:
    """Read the whole file, and refuse it unless it is a sound backup that this version knows."""
    lines = _lines(path)
    first = next(lines)
    # The checksum is at the end, and nothing in the file is believed before it has been passed.
    for _ in lines:
        pass
    try:
        fields = json.loads(first)
        is_known = fields.pop("upcard_backup") == _FORMAT
        if is_known:
            migrations = [(app, name) for app, name in fields["migrations"]]
            header = Header(**fields | {"migrations": migrations})
            is_known = not is_newer(migrations)
    except (ValueError, TypeError, KeyError):
        raise damaged(path) from None
    if not is_known:
        raise Refusal(f"{path} was made by a newer version of Upcard. Install that version first.")
    return header


def batches(path: Path) -> Iterator[tuple[Table, list[Row]]]:
    """Each table at least once, with no more of its rows at a time than memory easily holds."""
    lines = _lines(path)
    next(lines)
    table: Table | None = None
    rows: list[Row] = []
    size = 0
    for line in lines:
        item = json.loads(line)
        if table and (isinstance(item, dict) or size > _BATCH_BYTES):
            yield table, rows
            rows, size = [], 0
        if isinstance(item, dict):
            table = Table(**item)
        else:
            rows.append(item)
            size += len(line)
    if table:
        yield table, rows


def damaged(path: Path) -> Refusal:
    return Refusal(f"{path} is damaged. Use another copy of it, or an earlier backup.")


def _line(item: object) -> bytes:
    return json.dumps(item, separators=(",", ":")).encode() + b"\n"


def _lines(path: Path) -> Iterator[bytes]:
    foreign = Refusal(f"{path} is not a backup made by `upcard backup`.")
    try:
        with path.open("rb") as raw, gzip.GzipFile(fileobj=raw) as file:
            if not raw.peek().startswith(b"\x1f\x8b") or file.read(len(_OPENING)) != _OPENING:
                raise foreign
            yield _OPENING + file.readline()
            yield from file
    except EOFError:
        raise Refusal(f"{path} is cut short: its end is missing. Copy it again.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise damaged(path) from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
