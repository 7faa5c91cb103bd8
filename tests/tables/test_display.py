import re

import pytest

from gin import Refusal
from tests.support.club import GIN, called_table, deal_at, moves, ruleset_data
from tournaments.tables import display
from tournaments.tables.sitting import snapshot


def words(table, seat):
    html = display.render(snapshot(table.pk), seat).html
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def test_the_limit_shown_is_the_limit_enforced(time, rig, mae, otis):
    rig(first="5s 6s 7s Qh Qc Qd 2d 3d 5c 4h", second="As 2c 3h Jc 5h 6c 7h 8c 9h 9d", upcard="4d")
    table = deal_at(time, called_table(mae, otis, ruleset_data("oklahoma")))
    assert "Knock with 4 or less" in words(table, 1)
    with pytest.raises(Refusal, match="needs 4 or less, and that leaves 5"):
        moves(table, mae, "take", "knock 4h")
    assert "Deadwood 4" not in words(table, 1)
    moves(table, mae, "knock 5c")
    assert "Mae knocked with 4 and you had 60 left, so Mae scores 60 − 4 = 56." in words(table, 1)
    assert "Deadwood 4" in words(table, 1)


def test_a_dead_hand_scores_nothing_and_shows_no_lay_offs(table, mae, otis):
    moves(table, mae, "pass")
    moves(table, otis, "pass")
    while (hand := snapshot(table.pk).hand).result is None:
        moves(
            table, (mae, otis)[hand.turn], "draw", f"discard {hand.stock[0].code}", confirmed=True
        )
    assert "A dead hand" in words(table, 0)
    assert "Laid off" not in words(table, 0)
    assert [seat.score for seat in table.seats.all()] == [0, 0]


def test_the_hand_is_grouped_by_the_theme_but_gin_is_offered_by_ordinary_melds(
    time, rig, mae, otis
):
    table = deal_at(time, called_table(mae, otis, ruleset_data("threes-a-crowd")))
    moves(table, mae, "take")
    html = display.render(snapshot(table.pk), 0).html
    assert "Deadwood 45" in html
    assert 'value="Kh" data-after="35" data-ends="Gin"' in html
    assert 'value="8s" disabled' in html


def test_each_reader_gets_the_showdown_in_their_own_words(table, mae):
    moves(table, mae, *GIN)
    assert "You went gin and Otis had 54 left, so you score 54 + 25 bonus = 79." in words(table, 0)
    assert "Mae went gin and you had 54 left" in words(table, 1)
    assert "Mae went gin and Otis had 54 left" in words(table, None)
