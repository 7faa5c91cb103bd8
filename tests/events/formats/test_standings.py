from itertools import permutations

import pytest

from tournaments.events.formats.standings import (
    ROUND_ROBIN_ORDER,
    SWISS_ORDER,
    Line,
    Mark,
    Meeting,
    TieBreak,
    standings,
)

A, B, C, D, E = range(1, 6)


def beat(number, winner, nonwinner, margin=0):
    return Meeting(number, winner, nonwinner, winner, margin)


def bye(number, seed):
    return Meeting(number, seed, None, seed)


def by_seed(table):
    return {each.seed: each for each in table}


def seeds_of(table):
    return [each.seed for each in table]


#    Round 1   Round 2   Round 3   Wins   Opponents' wins        Margin
# A  beat C    beat B    beat D    3      C 1 + B 2 + D 1 = 4    +30 +10 +25 = +65
# E  bye       beat C    lost, B   2      own 2 + C 1 + B 2 = 5    0 +40  -5 = +35
# B  beat D    lost, A   beat E    2      D 1 + A 3 + E 2 = 6    +20 -10  +5 = +15
# C  lost, A   lost, E   bye       1      A 3 + E 2 + own 1 = 6  -30 -40   0 = -70
# D  lost, B   bye       lost, A   1      B 2 + own 1 + A 3 = 6  -20   0 -25 = -45
FIVE_PLAYERS = [
    *(beat(1, A, C, 30), beat(1, B, D, 20), bye(1, E)),
    *(beat(2, A, B, 10), beat(2, E, C, 40), bye(2, D)),
    *(beat(3, A, D, 25), beat(3, B, E, 5), bye(3, C)),
]


def test_a_bye_counts_as_an_opponent_with_the_players_own_wins():
    table = standings([A, B, C, D, E], FIVE_PLAYERS, 3, SWISS_ORDER)
    assert [
        (each.place, each.seed, each.wins, each.losses, *each.values.values()) for each in table
    ] == [
        (1, A, 3, 0, 4, 65),
        (2, B, 2, 1, 6, 15),
        (3, E, 2, 1, 5, 35),
        (4, D, 1, 2, 6, -45),
        (5, C, 1, 2, 6, -70),
    ]
    assert by_seed(table)[E].lines == (
        Line(1, Mark.BYE, None, played=False, opponents_wins=2, margin=0, wins=1),
        Line(2, Mark.WIN, C, played=True, opponents_wins=1, margin=40, wins=1),
        Line(3, Mark.LOSS, B, played=True, opponents_wins=2, margin=-5, wins=0),
    )


def test_the_rounds_add_up_to_the_totals():
    for each in standings([A, B, C, D, E], FIVE_PLAYERS, 3, SWISS_ORDER):
        assert each.wins == sum(line.wins for line in each.lines)
        assert each.values == {
            TieBreak.OPPONENTS_WINS: sum(line.opponents_wins for line in each.lines),
            TieBreak.MARGIN: sum(line.margin for line in each.lines),
        }


@pytest.mark.parametrize(
    ("tie_breaks", "order"),
    [
        ([TieBreak.OPPONENTS_WINS, TieBreak.MARGIN], [A, B, E, D, C]),
        ([TieBreak.MARGIN, TieBreak.OPPONENTS_WINS], [A, E, B, D, C]),
        ([TieBreak.AMONG_TIED, TieBreak.MARGIN], [A, B, E, D, C]),
        ([TieBreak.OPPONENTS_WINS], [A, B, E, C, D]),
        ([], [A, B, E, C, D]),
    ],
)
def test_tie_breaks_apply_in_the_order_given_between_wins_and_seed(tie_breaks, order):
    table = standings([E, D, C, B, A], FIVE_PLAYERS, 3, tie_breaks)
    assert seeds_of(table) == order
    assert list(table[0].values) == tie_breaks


@pytest.mark.parametrize("seeds", list(permutations([1, 2, 3, 4])), ids=str)
def test_a_three_way_tie_goes_to_point_margin_whatever_the_order_of_entry(seeds):
    a, b, c, d = seeds
    meetings = [
        *(beat(1, a, b, 60), beat(1, c, d, 50)),
        *(beat(2, b, c, 30), beat(2, a, d, 50)),
        *(beat(3, c, a, 10), beat(3, b, d, 50)),
    ]
    table = standings([1, 2, 3, 4], meetings, 3, ROUND_ROBIN_ORDER)
    assert [(each.seed, each.tied_beaten, *each.values.values()) for each in table] == [
        (a, (b,), 1, 100),
        (c, (a,), 1, 30),
        (b, (c,), 1, 20),
        (d, (), 0, -150),
    ]


def test_the_tied_are_those_still_level_after_the_earlier_tie_breaks():
    # Each has one win. A and B are level on +10 and C has -20, so only B's win over A counts.
    meetings = [beat(1, B, A, 20), beat(2, A, C, 30), beat(3, C, B, 10)]
    table = standings([A, B, C], meetings, 3, [TieBreak.MARGIN, TieBreak.AMONG_TIED])
    assert [(each.seed, each.tied_beaten) for each in table] == [(B, (A,)), (A, ()), (C, ())]


def test_a_forfeit_is_a_win_and_a_loss_but_an_unplayed_round_for_both():
    meetings = [beat(1, A, C, 10), Meeting(2, B, A, winner=A, played=False)]
    table = by_seed(standings([A, B, C], meetings, 2, SWISS_ORDER))
    assert table[A].lines[1] == Line(2, Mark.WIN, B, False, opponents_wins=2, margin=0, wins=1)
    assert table[B].lines[1] == Line(2, Mark.LOSS, A, False, opponents_wins=0, margin=0)


def test_a_double_forfeit_is_a_loss_for_both():
    table = standings([A, B], [Meeting(1, A, B, played=False)], 1, ROUND_ROBIN_ORDER)
    assert [(each.wins, each.losses, each.is_unbeaten) for each in table] == [(0, 1, False)] * 2


def test_a_match_without_a_result_counts_for_nothing():
    meetings = [bye(1, A), Meeting(2, A, B, winner=A, margin=40, decided=False)]
    leader = standings([A, B], meetings, 2, SWISS_ORDER)[0]
    assert leader.lines[1] == Line(2, Mark.PENDING, B, False, opponents_wins=0, margin=0)
    assert (leader.wins, leader.losses, leader.is_unbeaten) == (1, 0, True)


def test_a_bye_without_a_winner_is_neither_a_win_nor_a_loss():
    [only] = standings([A], [Meeting(1, A, None)], 1, ROUND_ROBIN_ORDER)
    assert only.lines == (Line(1, Mark.BYE, None, False, opponents_wins=0, margin=0, wins=0),)
    assert (only.wins, only.losses, only.is_unbeaten) == (0, 0, True)


def test_a_late_entrant_scores_nothing_for_missed_rounds_and_is_not_unbeaten():
    meetings = [beat(1, A, B), beat(2, A, B), beat(3, C, A)]
    late = by_seed(standings([A, B, C], meetings, 3, SWISS_ORDER))[C]
    assert [(line.mark, line.opponents_wins) for line in late.lines] == [
        (Mark.NOT_ENTERED, 1),
        (Mark.NOT_ENTERED, 1),
        (Mark.WIN, 2),
    ]
    assert (late.wins, late.losses, late.is_unbeaten) == (1, 0, False)


def test_standings_after_a_round_ignore_the_rounds_that_follow():
    seeds = [A, B, C, D, E]
    assert standings(seeds, FIVE_PLAYERS, 2, SWISS_ORDER) == standings(
        seeds, FIVE_PLAYERS[:6], 2, SWISS_ORDER
    )


def test_before_the_first_round_the_order_is_by_seed_even_with_gaps():
    assert seeds_of(standings(iter([40, 7, 12]), iter([]), 0, SWISS_ORDER)) == [7, 12, 40]


def test_a_player_cannot_be_in_one_round_twice():
    with pytest.raises(ValueError, match="Seed 1 is in round 1 twice"):
        standings([A, B], [beat(1, A, B), bye(1, A)], 1, SWISS_ORDER)


@pytest.mark.parametrize("tie_break", TieBreak)
def test_every_tie_break_has_a_label_and_one_sentence(tie_break):
    assert tie_break.label
    assert tie_break.explanation.count(".") == 1
