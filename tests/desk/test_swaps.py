import re

import pytest

from gin import Refusal
from tests.support.club import deal_at, member
from tests.support.event import margin
from tournaments.events.entries import joining
from tournaments.events.rounds import swaps


def swap(night, one, other):
    swaps.swap(night.pk, night.td, night.entry(one), night.entry(other))


@pytest.mark.parametrize("venue", ["upcard", "hall"])
def test_a_swap_touches_no_other_match(event, venue):
    night = event("ABCDEFGH", venue=venue)
    finished = night.beats("A", "H", (104, 71))
    matches, results = night.stored()
    swap(night, "G", "F")
    assert night.calls == ["BF", "CG", "DE"]
    after, results_after = night.stored()
    assert (after[:2], after[4:], results_after) == (matches[:2], matches[4:], results)
    assert margin(finished.results.get()) == 33


def test_a_swap_that_touches_a_started_match_changes_nothing(time, event):
    night = event("ABCDEFGH", venue="upcard")
    night.play("AH")
    deal_at(time, night.match("B", "G").table)
    before = night.stored()
    for other in "GH":
        with pytest.raises(Refusal, match="has begun"):
            swap(night, "F", other)
    assert (night.stored(), night.tournament.stages.get().swaps) == (before, [])


def test_a_later_round_can_be_swapped_and_the_bracket_is_redrawn_to_suit(event, signed_in):
    night = event("ABCDEFGH")
    night.favourites_win(rounds=1)
    swap(night, "D", "C")
    assert (night.calls, night.results.count()) == (["AC", "BD"], 4)
    page = signed_in(night.td).get(night.tournament.get_absolute_url()).text
    assert re.findall(r'id="match-(\d)"', page) == list("1432567")


def test_a_bye_can_be_given_to_someone_else(event):
    night = event("ABC")
    swap(night, "A", "C")
    assert night.calls == ["AB"]
    night.play("AB")
    assert night.calls == ["AC"]


def test_in_a_swiss_the_bye_and_its_win_go_with_the_swap(event):
    night = event("ABCDE", "swiss")
    swap(night, "A", "E")
    table = night.table()
    assert (night.calls, table["A"].wins, table["E"].wins) == (["BD", "CE"], 1, 0)


def test_a_swiss_round_is_paired_again_only_before_it_has_begun(event, tess):
    night = event("ABCDE", "swiss", late_entry=True)
    joining.register(night.pk, member("F"))
    swaps.pair_again(night.pk, tess)
    assert (night.calls, night.results.count()) == (["AD", "BE", "CF"], 0)
    night.play("AD")
    with pytest.raises(Refusal, match="A v D has begun"):
        swaps.pair_again(night.pk, tess)


@pytest.mark.parametrize(
    ("names", "format_name", "message"),
    [
        (["A", "B", "C", "Tess"], "single-elimination", "their own pairing"),
        (["A", "B", "Tess", "D"], "swiss", "their own pairing"),
        ("ABCD", "round-robin", "everyone meets everyone"),
        ("AB", "single-elimination", "playing each other"),
    ],
)
def test_a_swap_that_cannot_be_is_explained(event, names, format_name, message):
    with pytest.raises(Refusal, match=message):
        swap(event(names, format_name), "A", "B")
