import random
from math import ceil

import pytest

from tournaments.standings.ladder import Ladder


def after(order, *results):
    ladder = Ladder(order)
    for winner, nonwinner in results:
        ladder.beats(winner, nonwinner)
    return "".join(ladder.order)


@pytest.mark.parametrize(
    ("before", "result", "expected"),
    [
        ("", "AB", "A"),
        ("AB", "CD", "ABC"),
        ("ABCDE", "EA", "ABECD"),
        ("ABCDEF", "FA", "ABFCDE"),
        ("ABC", "CB", "ACB"),
        ("ABC", "AC", "ABC"),
        ("ABC", "CZ", "ABC"),
        ("ABCD", "ZA", "ABZCD"),
    ],
)
def test_a_first_win_ranks_you_and_beating_a_higher_rank_climbs_half_the_gap(
    before, result, expected
):
    assert after(before, result) == expected


def test_two_neighbours_can_change_places_for_ever():
    assert after("ABCD", *["CB", "BC"] * 500, "DA") == "ADBC"


def test_it_agrees_with_the_rule_done_slowly_on_a_list():
    chance, ladder, plain = random.Random(6), Ladder(), []
    for _ in range(20_000):
        winner, nonwinner = chance.sample(range(40), 2)
        if chance.random() < 0.01:
            ladder.remove(winner)
            plain = [each for each in plain if each != winner]
            continue
        ladder.beats(winner, nonwinner)
        plain += [winner] * (winner not in plain)
        rung = plain.index(winner)
        if nonwinner in plain and (gap := rung - plain.index(nonwinner)) > 0:
            plain.insert(rung - ceil(gap / 2), plain.pop(rung))
        assert ladder.order == plain
