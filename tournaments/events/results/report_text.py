"""Reads `Winner/Nonwinner` as people type it."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from tournaments.players.names import key_of

_SEPARATOR = re.compile(r"[/\\](?:\s*[/\\])*")
_SCORE = re.compile(r"[\s,;:(](\d{1,4})\s*(?:[-–—/:]|to)\s*(\d{1,4})[\s).!*]*$")
_LONGEST_REPORT = 80
_DECORATION = " *.,;:!(-"


@dataclass(frozen=True)
class Reading:
    winner: str
    nonwinner: str
    score: tuple[int, int] | None = None


def readings(text: str) -> list[Reading]:
    """The ways a line could be a report, most literal first. A name may itself end like a score."""
    winner, *rest = (part.strip() for part in _SEPARATOR.split(text, maxsplit=1))
    if not rest or not bare(winner) or not bare(rest[0]):
        return []
    found = [Reading(winner, rest[0])]
    if score := _SCORE.search(rest[0]):
        found.append(Reading(winner, rest[0][: score.start()], (int(score[1]), int(score[2]))))
    return [reading for reading in found if not _SEPARATOR.search(reading.nonwinner)]


def openings(text: str) -> list[Reading]:
    """The reports that a line might begin with, if words follow them: `Mae/Otis good game`."""
    ends = (space.start() for space in re.finditer(" ", text[:_LONGEST_REPORT]))
    return [reading for end in ends for reading in readings(text[:end])]


def spellings(typed: str) -> set[str]:
    """The keys that a typed name might be stored under."""
    return {key_of(typed), key_of(typed.strip(_DECORATION))}


def bare(name: str) -> str:
    """Without letter case, spaces, or the stars and stops around it."""
    return key_of(name).strip(_DECORATION).replace(" ", "")


def is_misspelling(typed: str, name: str) -> bool:
    return SequenceMatcher(None, bare(typed), bare(name)).ratio() >= 0.65
