"""A knockout is a graph of matches whose slots are "seed n" or "winner of match m".

Byes and walkovers are the same thing in it: a slot that turns out to hold nobody.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Seed:
    number: int


@dataclass(frozen=True)
class WinnerOf:
    match: int


Slot = Seed | WinnerOf


@dataclass(frozen=True)
class Pairing:
    number: int
    round: int
    slots: tuple[Slot, Slot]


def single_elimination(entrants: int) -> list[Pairing]:
    """Each pairing comes after those it depends on. Seeds past the last entrant are the byes."""
    seeds = [1, 2]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]

    pairings: list[Pairing] = []
    slots: list[Slot] = [Seed(number) for number in seeds]
    round_number = 1
    while len(slots) > 1:
        pairs = enumerate(zip(slots[::2], slots[1::2], strict=True), start=len(pairings) + 1)
        this_round = [Pairing(number, round_number, pair) for number, pair in pairs]
        pairings += this_round
        slots = [WinnerOf(pairing.number) for pairing in this_round]
        round_number += 1
    return pairings


def is_decided(slot: Slot, winners: Mapping[int, object]) -> bool:
    return isinstance(slot, Seed) or slot.match in winners


def occupant(slot: Slot, seeded: Sequence[T], winners: Mapping[int, T | None]) -> T | None:
    """`winners` has every finished match by number, with None where nobody won."""
    if isinstance(slot, WinnerOf):
        return winners.get(slot.match)
    return seeded[slot.number - 1] if slot.number <= len(seeded) else None


def standings(
    pairings: Sequence[Pairing], seeded: Sequence[T], winners: Mapping[int, T | None]
) -> list[T]:
    """By the last round won, then by seed."""
    last_won = {winners.get(pairing.number): pairing.round for pairing in pairings}
    return sorted(seeded, key=lambda entrant: -last_won.get(entrant, 0))


def round_name(round_number: int, rounds: int) -> str:
    names = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}
    return names.get(rounds - round_number, f"Round {round_number}")
