from collections import Counter
from itertools import combinations

import pytest

from tournaments.events.formats.round_robin import MOST_PLAYERS, schedule

sizes = pytest.mark.parametrize("count", [*range(2, 12), MOST_PLAYERS - 1, MOST_PLAYERS])


def test_four_players_save_the_top_match_for_last():
    assert schedule(4) == [[(1, 4), (2, 3)], [(3, 1), (2, 4)], [(1, 2), (4, 3)]]


@pytest.mark.parametrize("count", [0, 1])
def test_fewer_than_two_players_have_no_rounds(count):
    assert schedule(count) == []


@sizes
def test_everyone_meets_everyone_once(count):
    pairs = [tuple(sorted(pair)) for pairs in schedule(count) for pair in pairs]
    assert sorted(pairs) == list(combinations(range(1, count + 1), 2))


@sizes
def test_nobody_plays_twice_in_a_round_and_only_an_odd_field_takes_turns_sitting_out(count):
    seeds, sat_out = set(range(1, count + 1)), []
    for pairs in schedule(count):
        playing = {seed for pair in pairs for seed in pair}
        assert len(playing) == 2 * len(pairs)
        sat_out += seeds - playing
    assert sorted(sat_out) == (sorted(seeds) if count % 2 else [])


@sizes
def test_everyone_is_named_first_in_half_of_their_matches(count):
    named_first = Counter(first for pairs in schedule(count) for first, _ in pairs)
    assert {named_first[seed] for seed in range(1, count + 1)} <= {(count - 1) // 2, count // 2}


@sizes
def test_nobody_is_named_on_the_same_side_three_times_running(count):
    for seed in range(1, count + 1):
        sides = "".join(
            str(pair.index(seed)) for pairs in schedule(count) for pair in pairs if seed in pair
        )
        assert "000" not in sides
        assert "111" not in sides


@pytest.mark.parametrize("count", [3, 4, 9, MOST_PLAYERS])
def test_the_top_three_seeds_meet_in_the_last_three_rounds(count):
    last_three = [[set(pair) for pair in pairs] for pairs in schedule(count)[-3:]]
    for pair, pairs in zip([{2, 3}, {1, 3}, {1, 2}], last_three, strict=True):
        assert pair in pairs
