from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest
import rustworkx

from tournaments.events.formats.standings import (
    SWISS_ORDER,
    Line,
    Mark,
    Meeting,
    Standing,
    standings,
)
from tournaments.events.formats.swiss import Draw, most_rounds, pair, rounds_for

PARTED_LEADER = 10_000


def after(count, *rounds):
    """The standings after rounds of (winner, nonwinner), where a nonwinner of None is a bye."""
    meetings = [
        Meeting(number, winner, nonwinner, winner)
        for number, results in enumerate(rounds, start=1)
        for winner, nonwinner in results
    ]
    return standings(range(1, count + 1), meetings, len(rounds), SWISS_ORDER)


def made_up(wins, met=(), byes=()):
    """A field in order of seed, with a past that need not add up to its wins."""
    lines = {seed: [] for seed in range(1, len(wins) + 1)}
    for first, second in met:
        lines[first].append(Line(1, Mark.WIN, second, True, 0, 0))
        lines[second].append(Line(1, Mark.LOSS, first, True, 0, 0))
    for seed in byes:
        lines[seed].append(Line(1, Mark.BYE, None, False, 0, 0))
    return [Standing(seed, seed, wins[seed - 1], 0, tuple(lines[seed]), {}, ()) for seed in lines]


def event(count, rounds, random, absence=0.0):
    """Each round's field and its draw, with results by the toss of a coin."""
    meetings = []
    for number in range(1, rounds + 1):
        table = standings(range(1, count + 1), meetings, number - 1, SWISS_ORDER)
        field = [each for each in table if random.random() >= absence]
        draw = pair(field)
        yield field, draw
        for seeds in draw.pairs:
            meetings.append(Meeting(number, *seeds, random.choice(seeds), random.randint(1, 100)))
        if draw.bye:
            meetings.append(Meeting(number, draw.bye, None, draw.bye))


def have_met(one, other):
    return any(line.opponent == other.seed for line in one.lines)


def byes_of(player):
    return sum(line.mark == Mark.BYE for line in player.lines)


def gap(field, one, other):
    """The squared difference in wins, and far more if it keeps a leader from the others."""
    parts_a_leader = (one.wins == field[0].wins) != (other.wins == field[0].wins)
    return (one.wins - other.wins) ** 2 + PARTED_LEADER * parts_a_leader


def flaws(field, draw):
    """In order of priority: earlier byes, rematches, players below the bye, squared gaps."""
    by_seed = {each.seed: each for each in field}
    seated = [seed for seeds in draw.pairs for seed in seeds]
    assert sorted(seated + ([draw.bye] if draw.bye else [])) == sorted(by_seed)
    pairs = [(by_seed[first], by_seed[second]) for first, second in draw.pairs]
    assert draw.rematches == sum(have_met(*each) for each in pairs)
    return (
        byes_of(by_seed[draw.bye]) if draw.bye else 0,
        draw.rematches,
        field[::-1].index(by_seed[draw.bye]) if draw.bye else 0,
        sum(gap(field, one, other) for one, other in pairs),
    )


def least_flaws(field):
    """By trying every pairing."""

    @cache
    def best(players):
        if not players:
            return 0, 0
        one, options = field[players[0]], []
        for index in range(1, len(players)):
            other = field[players[index]]
            rematches, gaps = best(players[1:index] + players[index + 1 :])
            options.append((rematches + have_met(one, other), gaps + gap(field, one, other)))
        return min(options)

    def with_bye(bye):
        rematches, gaps = best(everyone[:bye] + everyone[bye + 1 :])
        return byes_of(field[bye]), rematches, len(field) - 1 - bye, gaps

    everyone = tuple(range(len(field)))
    if len(field) % 2:
        return min(map(with_bye, everyone))
    rematches, gaps = best(everyone)
    return 0, rematches, 0, gaps


def least_gaps(field):
    """By one matching of a whole even field, for those too large to try every pairing."""
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    for (a, one), (b, other) in combinations(enumerate(field), 2):
        if not have_met(one, other):
            graph.add_edge(a, b, gap(field, one, other))
    matching = rustworkx.max_weight_matching(graph, True, lambda cost: 100_000 - cost)
    assert 2 * len(matching) == len(field)
    return sum(graph.get_edge_data(*ends) for ends in matching)


@pytest.mark.parametrize("count", [2, 8, 1000])
def test_the_top_half_meets_the_bottom_half_in_the_first_round(count):
    half = count // 2
    pairs = tuple((seed, seed + half) for seed in range(1, half + 1))
    assert pair(after(count)) == Draw(pairs, bye=None, rematches=0)


def test_the_last_of_an_odd_score_group_meets_the_first_of_the_next():
    draw = pair(made_up([1] * 5 + [0] * 5))
    assert draw.pairs == ((1, 3), (2, 4), (5, 6), (7, 9), (8, 10))


def test_a_rematch_within_a_score_group_is_avoided_by_the_nearest_swap():
    assert pair(made_up([1] * 8, met=[(1, 5)])).pairs == ((1, 6), (2, 5), (3, 7), (4, 8))


def test_tables_go_by_place_and_not_by_seed():
    assert pair(after(4, [(3, 1), (4, 2)])).pairs == ((3, 4), (1, 2))


@pytest.mark.parametrize("seeds", list(permutations([1, 2, 3, 4])), ids=str)
def test_the_one_fresh_pairing_is_found_whatever_the_seeding(seeds):
    a, b, c, d = seeds
    draw = pair(after(4, [(a, b), (c, d)], [(a, c), (b, d)]))
    assert draw == Draw(((a, d), (min(b, c), max(b, c))), bye=None, rematches=0)


def test_four_players_who_have_all_met_get_rematches_between_neighbours():
    field = after(4, [(1, 2), (3, 4)], [(1, 3), (2, 4)], [(1, 4), (2, 3)])
    assert pair(field) == Draw(((1, 2), (3, 4)), bye=None, rematches=2)


def test_six_players_in_two_threes_that_have_met_need_just_one_rematch():
    field = after(6, [(1, 4), (2, 5), (3, 6)], [(1, 5), (2, 6), (3, 4)], [(1, 6), (2, 4), (3, 5)])
    assert pair(field) == Draw(((1, 2), (3, 4), (5, 6)), bye=None, rematches=1)


@pytest.mark.parametrize("absence", [0, 0.2])
@pytest.mark.parametrize("count", range(2, 11))
def test_no_pairing_of_a_small_field_is_better(count, absence):
    for seed in range(8):
        for field, draw in event(count, count + 2, Random(seed), absence):
            assert flaws(field, draw) == least_flaws(field)


def test_a_bye_counts_as_a_win_in_pairing_as_it_does_in_the_standings():
    field = after(
        7,
        [(1, 5), (2, 6), (3, 7), (4, None)],
        [(2, 3), (4, 5), (6, 7), (1, None)],
        [(1, 6), (2, 4), (3, 5), (7, None)],
    )
    assert {each.seed for each in field if each.wins == 3} == {1, 2}
    assert set(pair(field).pairs[0]) == {1, 2}


@pytest.mark.parametrize("decided", [True, False])
def test_players_who_were_paired_but_did_not_play_have_met(decided):
    meetings = [Meeting(1, seed, seed + 2, played=False, decided=decided) for seed in (1, 2)]
    assert pair(standings([1, 2, 3, 4], meetings, 1, SWISS_ORDER)).pairs == ((1, 4), (2, 3))


def test_a_withdrawn_player_is_left_out_and_their_opponent_keeps_the_win():
    field = [each for each in after(6, [(1, 4), (2, 5), (3, 6)]) if each.seed != 6]
    assert pair(field) == Draw(((1, 2), (3, 4)), bye=5, rematches=0)


def test_an_empty_field_has_no_pairs_and_a_lone_player_has_the_bye():
    assert pair([]) == Draw((), bye=None, rematches=0)
    assert pair(after(1)) == Draw((), bye=1, rematches=0)


@pytest.mark.parametrize("count", [5, 501])
def test_the_bye_goes_to_the_lowest_placed_player_who_has_not_had_one(count):
    assert pair(made_up([0] * count)).bye == count
    assert pair(made_up([0] * count, byes=[count, count - 1])).bye == count - 2


def test_the_bye_moves_up_to_avoid_a_rematch():
    assert pair(made_up([0] * 3, met=[(1, 2)])) == Draw(((1, 3),), bye=2, rematches=0)


def test_nobody_has_a_second_bye_to_avoid_a_rematch():
    draw = pair(made_up([0] * 3, met=[(1, 2)], byes=[1, 2]))
    assert draw == Draw(((1, 2),), bye=3, rematches=1)


def test_once_everyone_has_had_a_bye_it_goes_to_the_lowest_with_the_fewest():
    assert pair(made_up([0] * 3, byes=[1, 2, 3, 3])).bye == 2


def test_a_leader_who_has_met_all_but_the_last_player_meets_the_last():
    field = made_up([9] + [5] * 118 + [0], met=[(1, seed) for seed in range(2, 120)])
    draw = pair(field)
    assert (draw.pairs[0], draw.rematches) == ((1, 120), 0)


def test_leaders_who_have_all_met_each_reach_past_those_they_have_met_below():
    leaders = range(1, 7)
    met = [*combinations(leaders, 2), *product(leaders, range(7, 15))]
    field = made_up([6] * 6 + [5] * 994, met)
    draw = pair(field)
    assert draw.pairs[:6] == tuple((seed, seed + 14) for seed in leaders)
    assert flaws(field, draw) == (0, 0, 0, 6 * (PARTED_LEADER + 1))


def test_a_large_score_group_whose_halves_have_met_table_by_table_has_no_rematch():
    met = [
        each
        for start in range(1, 201, 25)
        for each in product(range(start, start + 25), range(start + 200, start + 225))
    ]
    field = made_up([0] * 400, met)
    assert flaws(field, pair(field)) == (0, 0, 0, 0)


def test_a_large_field_at_a_dead_end_has_just_one_rematch():
    field = made_up([1] * 41 + [0] * 41, met=product(range(1, 42), range(42, 83)))
    assert flaws(field, pair(field)) == (0, 1, 0, PARTED_LEADER + 1)


@pytest.mark.parametrize("seed", range(40))
def test_cutting_up_a_field_of_uneven_score_groups_costs_nothing(seed):
    random = Random(seed)
    scores = sorted(random.sample(range(9), 6), reverse=True)
    wins = [score for score in scores for _ in range(random.choice([1, 2, 3, 20, 21, 27]))]
    wins += [0] * (len(wins) % 2)
    # Threes of neighbours who have all met stand in the way of the pairs that are wanted most.
    threes = [range(start, start + 3) for start in range(random.randint(1, 3), len(wins) - 1, 3)]
    field = made_up(wins, met=[each for three in threes for each in combinations(three, 2)])
    assert flaws(field, pair(field)) == (0, 0, 0, least_gaps(field))


def test_every_round_of_a_large_event_is_as_good_as_one_matching_of_the_whole_field():
    for field, draw in event(160, 8, Random(1)):
        assert flaws(field, draw) == (0, 0, 0, least_gaps(field))


def test_a_thousand_players_end_with_no_rematch_no_second_bye_and_at_most_one_unbeaten():
    for field, draw in event(1001, rounds_for(1001) + 1, Random(1)):
        assert flaws(field, draw)[:2] == (0, 0)
    assert sum(each.is_unbeaten for each in field) <= 1


def test_the_same_results_give_the_same_draws():
    assert list(event(21, 21, Random(1))) == list(event(21, 21, Random(1)))


def test_the_usual_number_of_rounds_halves_the_unbeaten_down_to_one():
    assert [rounds_for(count) for count in (0, 1, 2, 3, 4, 5, 8, 9)] == [0, 0, 1, 2, 2, 3, 3, 4]


def test_an_odd_field_has_room_for_one_more_round_because_of_the_bye():
    assert [most_rounds(count) for count in (0, 2, 3, 4, 5, 6)] == [0, 1, 3, 3, 5, 5]


@pytest.mark.parametrize("count", range(2, 34))
def test_the_usual_number_of_rounds_leaves_at_most_one_unbeaten(count):
    for seed in range(8):
        *_, (field, _) = event(count, rounds_for(count) + 1, Random(seed))
        assert sum(each.is_unbeaten for each in field) <= 1
