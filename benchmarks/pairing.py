"""Swiss pairing: 256 players beside networkx, and the slowest round of two very large events."""

import resource
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from multiprocessing import get_context
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

import networkx

from tournaments.events.formats.standings import SWISS_ORDER, Meeting, Standing, standings
from tournaments.events.formats.swiss import pair, rounds_for

T = TypeVar("T")
Pairs = Sequence[tuple[int, int]]

COMPARED_PLAYERS = 256
MIDDLE_ROUND = 5
REPEATS = 5
TIMES_FASTER_AIM = 20
LARGE_FIELDS = (4096, 8192)
# For the first of the large fields.
SECONDS_AIM = 2
MEGABYTES_AIM = 500


@dataclass(frozen=True)
class Round:
    field: list[Standing]
    rematches: int
    seconds_to_rank: float
    seconds_to_pair: float


def run() -> dict[str, Any]:
    # The children go first because a child's peak memory starts from its parent's.
    figures: dict[str, Any] = {}
    for players in LARGE_FIELDS:
        figures |= _large_event(players)
    return figures | _beside_networkx()


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = perf_counter()
    return work(), perf_counter() - start


def _event(players: int) -> Iterator[Round]:
    """An even field, with every match decided by the toss of a seeded coin."""
    random, seeds = Random(1), range(1, players + 1)
    meetings: list[Meeting] = []
    for number in range(1, rounds_for(players) + 1):
        field, to_rank = _timed(partial(standings, seeds, meetings, number - 1, SWISS_ORDER))
        draw, to_pair = _timed(partial(pair, field))
        yield Round(field, draw.rematches, to_rank, to_pair)
        meetings += [
            Meeting(number, *both, winner=random.choice(both), margin=random.randint(1, 100))
            for both in draw.pairs
        ]


def _large_event(players: int) -> dict[str, Any]:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as child:
        to_pair, to_rank, megabytes = child.submit(_worst_of_event, players).result()
    aim = ""
    if players == LARGE_FIELDS[0]:
        is_met = to_pair < SECONDS_AIM and megabytes < MEGABYTES_AIM
        aim = f" (aim: under {SECONDS_AIM} s and {MEGABYTES_AIM} MB{'' if is_met else ', MISSED'})"
    print(f"{players:,} players, slowest round: paired in {to_pair:.2f} s, {megabytes:.0f} MB{aim}")
    print(f"  The standings took at most {to_rank:.2f} s.")
    return {
        f"pair_{players}_s": round(to_pair, 3),
        f"standings_{players}_s": round(to_rank, 3),
        f"peak_{players}_mb": round(megabytes),
    }


def _worst_of_event(players: int) -> tuple[float, float, float]:
    to_pair = to_rank = 0.0
    for each in _event(players):
        if each.rematches:
            raise RuntimeError(f"A field of {players} was given a rematch.")
        to_pair, to_rank = max(to_pair, each.seconds_to_pair), max(to_rank, each.seconds_to_rank)
    bytes_in_a_unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_in_a_unit
    return to_pair, to_rank, peak / 1e6


def _beside_networkx() -> dict[str, Any]:
    # The score groups of a power of two stay even at first, so the later rounds are the harder.
    later_rounds = islice(enumerate(_event(COMPARED_PLAYERS), start=1), MIDDLE_ROUND - 1, None)
    figures: dict[str, Any] = {}
    for number, each in later_rounds:
        ours = 1000 * median(_timed(partial(pair, each.field))[1] for _ in range(REPEATS))
        floor = 1000 * median(_compare(each.field) for _ in range(REPEATS))
        aim = ""
        if number == MIDDLE_ROUND:
            is_met = floor / ours >= TIMES_FASTER_AIM
            aim = f" (aim: at least {TIMES_FASTER_AIM}{'' if is_met else ', MISSED'})"
        print(f"{COMPARED_PLAYERS} players, round {number}: paired in {ours:.1f} ms")
        print(f"  {floor / ours:.0f} × as fast as networkx, {floor:.0f} ms{aim}")
        key = f"round_{number}_of_{COMPARED_PLAYERS}_ms"
        figures |= {key: round(ours, 1), f"{key}_floor": round(floor, 1)}
    print("No round was worse than networkx’s on rematches or on squared differences in wins.")
    return figures


def _compare(field: Sequence[Standing]) -> float:
    """Fails if networkx pairs the field better. Gives its time, without building its graph."""
    graph = _full_graph(field)
    matching, seconds = _timed(lambda: networkx.max_weight_matching(graph, maxcardinality=True))
    ours, theirs = _flaws(field, pair(field).pairs), _flaws(field, list(matching))
    if ours > theirs:
        sys.exit(f"Unpaired, rematches, parted leaders and gaps: {ours}, to networkx’s {theirs}.")
    return seconds


def _full_graph(field: Sequence[Standing]) -> "networkx.Graph[int]":
    """Weighted for rematches, the leaders meeting, differences in wins, then halves."""
    size, group_sizes = len(field), Counter(each.wins for each in field)
    gap_unit = size**3
    leader_unit = gap_unit * size * (field[0].wins + 1) ** 2
    rematch_unit = leader_unit * size
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(field, 2):
        gap = one.wins - other.wins
        ideal_distance = 0 if gap else group_sizes[one.wins] // 2
        cost = (
            rematch_unit * _have_met(one, other)
            + leader_unit * _parts_leaders(field, one, other)
            + gap_unit * gap**2
            + (other.place - one.place - ideal_distance) ** 2
        )
        graph.add_edge(one.seed, other.seed, weight=2 * rematch_unit - cost)
    return graph


def _flaws(field: Sequence[Standing], pairs: Pairs) -> tuple[int, int, int, int]:
    by_seed = {each.seed: each for each in field}
    return (
        len(by_seed.keys() - {seed for both in pairs for seed in both}),
        sum(_have_met(by_seed[a], by_seed[b]) for a, b in pairs),
        sum(_parts_leaders(field, by_seed[a], by_seed[b]) for a, b in pairs),
        sum((by_seed[a].wins - by_seed[b].wins) ** 2 for a, b in pairs),
    )


def _parts_leaders(field: Sequence[Standing], one: Standing, other: Standing) -> bool:
    return (one.wins == field[0].wins) != (other.wins == field[0].wins)


def _have_met(one: Standing, other: Standing) -> bool:
    return any(line.opponent == other.seed for line in one.lines)
