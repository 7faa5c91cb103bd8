"""Reads JSON records as people save them, and answers each as soon as it arrives."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from gin import Refusal

LONGEST = 1_000_000
Record = dict[str, Any]


@contextmanager
def opened(path: str | None) -> Iterator[TextIO]:
    """The file, or standard input, in UTF-8 or in the UTF-16 that Windows tools write."""
    try:
        raw: Any = sys.stdin.buffer if path in (None, "-") else Path(str(path)).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    start = raw.peek(2)[:2]
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"
    else:
        encoding = {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(b"\0"), "utf-8")
    with io.TextIOWrapper(raw, encoding, errors="replace") as text:
        yield text


def answer_as_json(source: TextIO, answer: Callable[[Record], Record]) -> int:
    status = 0
    for line in _lines(source):
        try:
            reply = answer(_parse(line))
        except Refusal as refusal:
            reply, status = {"error": str(refusal)}, 1
        print(json.dumps(reply), flush=True)
    return status


def answer_in_words(source: TextIO, answer: Callable[[Record], str]) -> int:
    """One record laid out over many lines, or one record to a line."""
    lines = _lines(source)
    first = next(lines, None)
    if first is None:
        raise Refusal("There is nothing to read: the input is empty.")
    if not first.rstrip().endswith("}"):
        print(answer(_parse(first + source.read(LONGEST))))
        return 0
    status = 0
    for number, line in enumerate(chain([first], lines), start=1):
        try:
            print(answer(_parse(line)), end="\n\n", flush=True)
        except Refusal as refusal:
            print(f"upcard: Record {number}: {refusal}", file=sys.stderr)
            status = 1
    return status


def _lines(source: TextIO) -> Iterator[str]:
    """Lines that are not blank. Of an overlong one, only enough to refuse it is kept."""
    while line := source.readline(LONGEST + 1):
        rest = line
        while len(rest) > LONGEST and not rest.endswith("\n"):
            rest = source.readline(LONGEST + 1)
        if line.strip("\ufeff\x1a \t\r\n"):
            yield line


def _parse(text: str) -> Record:
    if len(text) > LONGEST:
        raise Refusal(f"A record has at most {LONGEST:,} characters.")
    try:
        record = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise Refusal(f"This is not JSON: {error.msg} at character {error.pos + 1}.") from None
    except (ValueError, RecursionError):
        raise Refusal("This JSON is nested too deeply, or has too long a number.") from None
    if not isinstance(record, dict):
        raise Refusal("A record is a JSON object, in curly brackets.")
    return record
