import pytest

from gin.showdown import Outcome, Result
from tests.support.cards import mask
from tournaments.rulesets import records
from tournaments.rulesets.themes import BUILT_IN, theme

DEFENDER = "Ah 2h Tc Td Th Jh Ac 2c 3c 9s"  # 22 deadwood, melded as usual
MIXED = "5s 6s 7s 8s Qh Qc Qd 2d 3d 4d"
THREE_BY_THREE = "4s 5s 6s 4h 5h 6h 4d 5d 6d"


def judge(slug, knocker, **more):
    return records.judge({"theme": slug, "knocker": knocker, "defender": DEFENDER, **more})


@pytest.mark.parametrize("slug", ["threes-a-crowd", "runaway-gin"])
def test_the_wrong_kind_of_meld_is_a_dq_that_scores_nothing(slug):
    assert judge(slug, MIXED).showdown.result == Result(Outcome.DQ, 1, 0, match_loser=0)


@pytest.mark.parametrize(
    ("slug", "tenth", "runs"), [("threes-a-crowd", "4c", False), ("runaway-gin", "7d", True)]
)
def test_any_melding_that_fits_the_theme_is_the_one_shown(slug, tenth, runs):
    showdown = judge(slug, f"{THREE_BY_THREE} {tenth}").showdown
    assert showdown.result == Result(Outcome.GIN, 0, 22 + 25)
    assert [meld.is_run for meld in showdown.attack.melds] == [runs] * 3


def test_garden_gin_needs_four_spades_melded_as_a_run():
    assert judge("garden-gin", MIXED).showdown.result.outcome is Outcome.GIN
    needed_in_a_set = "5s 6s 7s 8s 8h 8d 2d 3d 4d 5d"
    assert "run of at least 4 spades" in judge("garden-gin", needed_in_a_set).refusal


@pytest.mark.parametrize(("before", "loser"), [(9, 0), (59, 0), (10, None), (13, None)])
def test_an_evil_six_loses_even_past_the_target(before, loser):
    result = judge("evil-gin", MIXED, scores=[before, 0]).showdown.result
    assert result == Result(Outcome.GIN, 0, 47, match_loser=loser)


@pytest.mark.parametrize("ruleset", BUILT_IN[:5], ids=lambda ruleset: ruleset.slug)
def test_no_theme_allows_a_knock(ruleset):
    assert "Only gin" in judge(ruleset.slug, "5s 6s 7s Qh Qc Qd 2d 3d 4d As").refusal


def test_a_hand_is_grouped_by_the_themes_melds():
    held = mask("5s 6s 7s 8s 8h 8d Kc")
    deadwood = {each.slug: theme(each.slug).rules.arrange(held).deadwood for each in BUILT_IN}
    assert (deadwood["standard"], deadwood["threes-a-crowd"], deadwood["garden-gin"]) == (
        10,
        28,
        26,
    )
