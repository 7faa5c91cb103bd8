"""Turns a file's bytes into text, whichever program saved it."""

import codecs
import re

import charset_normalizer

from gin import Refusal

SAVE_AGAIN = "Save it again as “CSV UTF-8” or as an xlsx workbook."
# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WESTERN = ("cp1252", "mac_roman", "cp850")
_OTHERS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030", "cp949"]
_SMALL = "àáâãäåæçèéêëíîïðñòóôõöøúûüýßšž"
_CAPITAL = "ÀÁÂÄÅÆÇÈÉÍÑÓÖØÚÜŠŽ"
_AT_HOME = re.compile(
    rf"(?<=\w)[{_SMALL}]|[{_SMALL}](?=[a-z])"
    rf"|(?<!\w)[{_CAPITAL}](?=\w)|(?<=[A-Z{_CAPITAL}])[{_CAPITAL}](?![a-z])"
    r"|(?<=\w)’(?=\w)|(?<!\w)[“\u2018–—]|[”°º£€\xa0](?![a-z])|\xa0"
)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_SAMPLE = 100_000


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding, guess = marked or _wide(data) or "utf-8", ""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Any sound accent before the bad byte shows that this is UTF-8, and a guess would spoil it.
        if encoding != "utf-8" or len(re.findall(rb"\xc3[\x80-\xbf]", data[: error.start])) > 1:
            line = data.count(b"\n", 0, error.start) + 1
            raise Refusal(f"The text encoding is broken on line {line}. {SAVE_AGAIN}") from None
        guess = _guess(data)
        text = data.decode(guess, errors="replace")
    # DOS ended a file with Ctrl-Z.
    text = text.rstrip("\x1a\0")
    if len(_CONTROL.findall(text[:1000])) * 20 > len(text[:1000]):
        raise Refusal(f"That file is neither text nor an xlsx workbook. {SAVE_AGAIN}")
    if stray := _CONTROL.search(text):
        line = len(text[: stray.end()].splitlines())
        raise Refusal(f"Line {line} has a control character, which cannot be seen. Type it again.")
    return text, guess


def _wide(data: bytes) -> str | None:
    """UTF-16 with no mark shows in the zero half of each plain letter."""
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 4 <= len(data[:400]) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _guess(data: bytes) -> str:
    """A detector has too little to go on in a few accented names, so those are judged first."""
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    scores = {name: _share_at_home(lines.decode(name, errors="replace")) for name in _WESTERN}
    western = max(scores, key=scores.__getitem__)
    if scores[western] > 0.75:
        return western
    best = charset_normalizer.from_bytes(lines, cp_isolation=["cp1252", *_OTHERS]).best()
    return best.encoding if best else "cp1252"


def _share_at_home(text: str) -> float:
    """How many of the unusual characters stand where a western name would have them."""
    unusual = sum(not char.isascii() for char in text)
    other_scripts = re.sub(r"[^\0-\x7f]{3,}", " ", text)
    return len(_AT_HOME.findall(other_scripts)) / max(unusual, 1)
