import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin import Refusal
from gin.cards import DECK, cards_in, mask_of
from gin.hand import Phase
from gin.view import View
from tests.support.cards import mask, rules
from tests.support.club import GIN, casual_table, fresh, member, moves, pass_time
from tests.support.pages import table_html, table_words
from tournaments.players.models import Sort
from tournaments.tables.pages import commands, display
from tournaments.tables.pages.fan import fan_of
from tournaments.tables.playing import play

MY_ORDER = "Kh 4d 3d 2d Qd Qc Qh 7s 6s 5s"


def shown(table, seat=0):
    return " ".join(re.findall(r'name="card" value="(..)"', table_html(table, seat)))


def arrange(table, player, order, deal="1"):
    commands.perform(table.pk, player, {"action": "arrange", "order": order, "deal": deal})


def holding(held, **options):
    return View(rules(**options), 0, 1, Phase.DRAW, DECK[0], (), held)


def test_my_order_outlasts_moves_with_a_drawn_card_on_the_right(table, mae, otis):
    arrange(table, mae, MY_ORDER)
    moves(table, mae, "take")
    assert shown(table) == f"{MY_ORDER} 8s"
    moves(table, mae, "discard Qc")
    moves(table, otis, "draw", "discard As")
    assert shown(table) == "Kh 4d 3d 2d Qd Qh 7s 6s 5s 8s"


def test_melds_and_deadwood_are_still_told_in_my_order(table, mae):
    arrange(table, mae, MY_ORDER)
    assert "K 4 Run 3 Run 2 Run Q Set Q Set Q Set 7 Run 6 Run 5 Run Deadwood 10" in (
        table_words(table, 0)
    )


def test_an_order_can_neither_add_a_card_nor_lose_one(table, mae):
    arrange(table, mae, "As Kh 9d 5s")
    assert shown(table).split()[:2] == ["Kh", "5s"]
    assert sorted(shown(table).split()) == sorted(MY_ORDER.split())


@pytest.mark.parametrize(
    ("order", "deal", "why"),
    [("Kh Kh", "1", "twice"), ("Kx", "1", "Kx"), ("Kh", "2", "hand is over"), ("Kh", "", "which")],
)
def test_a_bad_order_says_why_and_keeps_the_last(table, mae, order, deal, why):
    arrange(table, mae, MY_ORDER)
    with pytest.raises(Refusal, match=why):
        arrange(table, mae, order, deal)
    assert shown(table) == MY_ORDER


def test_arranging_tells_nobody_else_and_makes_no_move_stale(table, mae, broadcasts):
    arrange(table, mae, MY_ORDER)
    play.sort(table.pk, mae, Sort.RANK)
    assert {group for group, _ in broadcasts} == {display.group(table.pk, 0)}
    commands.perform(table.pk, mae, {"action": "take", "version": str(table.version)})
    assert "8s" in shown(table)


def test_a_watcher_has_no_hand_to_arrange(table):
    watcher = member("Watcher")
    for action in ("arrange", "sort-by-suit"):
        with pytest.raises(Refusal, match="not playing"):
            commands.perform(table.pk, watcher, {"action": action, "order": "Kh", "deal": "1"})
    assert fresh(table).version == table.version


def test_the_sort_button_goes_round_and_undoes_my_order(table, mae):
    arrange(table, mae, MY_ORDER)
    seen = []
    for _ in range(3):
        (action,) = re.findall(r"sort-by-\w+", table_html(table, 0))
        commands.perform(table.pk, mae, {"action": action})
        seen.append(shown(table))
    assert seen == [
        "2d 3d 4d 5s 6s 7s Qh Qd Qc Kh",
        "5s 6s 7s Qh Kh Qc 2d 3d 4d Qd",
        "2d 3d 4d 5s 6s 7s Qh Qc Qd Kh",
    ]


def test_a_sort_lasts_to_the_next_deal_and_table_but_an_order_does_not(time, table, mae, otis):
    play.sort(table.pk, mae, Sort.SUIT)
    by_suit = shown(table)
    arrange(table, mae, MY_ORDER)
    moves(table, mae, *GIN)
    pass_time(time, 20, [mae, otis])
    assert shown(table) == by_suit
    play.concede(table.pk, otis, confirmed=True)
    assert shown(casual_table(time, fresh(mae), otis)) == by_suit


def test_an_ace_that_ends_a_run_is_sorted_after_its_king():
    fan = fan_of(holding(mask("Qs Ks As 2s Ah 5h 7d 9d Jc 3c"), aces="low-or-high"), Sort.SUIT)
    first_five = [held.card.code for held in fan.rows[0].groups[0].cards]
    assert first_five == ["2s", "Qs", "Ks", "As", "Ah"]


# Drawn from two suits and the sevens, so that long runs and many melds are common.
@given(
    st.sets(st.sampled_from([*DECK[:26], DECK[32], DECK[45]]), min_size=10, max_size=11),
    st.sampled_from(Sort),
)
def test_any_hand_makes_two_rows_that_fit_a_phone(cards, by):
    rows = fan_of(holding(mask_of(cards)), by).rows
    laid = [held.card for row in rows for group in row.groups for held in group.cards]
    assert sorted(laid) == list(cards_in(mask_of(cards)))
    assert all(3 <= row.size <= 7 and len(row.groups) <= 2 + (row.size < 7) for row in rows)
