from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin import Refusal, Suit
from gin.cards import DECK
from gin.options import Options
from gin.rules import Rules
from gin.showdown import check_knock
from tests.support.cards import mask
from tournaments.rulesets import records, registry
from tournaments.rulesets import validators as parts
from tournaments.rulesets.composing import compose
from tournaments.rulesets.ruleset import from_data
from tournaments.rulesets.themes import GIN_ONLY

GIN = "5s 6s 7s 8s Qh Qc Qd 2d 3d 4d"
DEFENDER = "Ah 2h Tc Td Th Jh Ac 2c 3c 9s"  # 22 deadwood, so that the gin scores 47


def fate(*given_parts, knocker=GIN, options=GIN_ONLY, **case):
    theme = compose("t", "T", options, *given_parts).to_data()
    judged = records.judge({"theme": theme, "knocker": knocker, "defender": DEFENDER} | case)
    return judged.showdown.verdict.consequence if judged.showdown else "refuse"


@pytest.mark.parametrize(
    ("kind", "kept", "broken"),
    [
        (parts.NeedsRun, ("black", 4), ("red", 4)),
        (parts.NeedsRun, ("any", 4), ("any", 5)),
        (parts.NeedsRun, ("diamonds", 3), ("hearts", 3)),
        (parts.NeedsSet, (12,), (5,)),
        (parts.NeedsCard, ("7♠",), ("7h",)),
        (parts.NoRanks, ([1, 13],), ([13, 2],)),
        (parts.ScoreNeverEndsIn, (6,), (7,)),
        (parts.ScoreNeverHits, (50,), (47,)),
        (parts.NoSuit, None, ("clubs",)),
        *((kind, None, ()) for kind in (parts.OnlySets, parts.OnlyRuns, parts.NoFaceCards)),
        (parts.NeedsFourOfAKind, None, ()),
    ],
)
def test_each_part_has_each_of_its_consequences(kind, kept, broken):
    for consequence in kind.consequences:
        assert fate(kind(*broken, consequence=consequence)) == consequence
        assert kept is None or fate(kind(*kept, consequence=consequence)) == "allow"


def test_every_part_is_registered_under_its_name():
    points = registry.installed(registry.VALIDATORS)
    assert {name: point.load() for name, point in points.items()} == parts.PARTS


def test_of_two_broken_rules_the_graver_counts():
    assert fate(parts.NeedsSet(7), parts.NoFaceCards()) == "dq"


def test_a_rule_in_words_is_posted_as_the_tds_and_stops_nothing():
    rule = parts.JudgedByTd("Say *please* before you knock")
    assert fate(rule) == "allow"
    sentence = compose("t", "T", GIN_ONLY, rule).sentence
    assert sentence == "Judged by the TD: Say *please* before you knock. No knocking."


@pytest.mark.parametrize(
    ("upcard", "outcome"), [("9h", "refuse"), ("9d", "refuse"), ("9c", "allow")]
)
def test_in_red_and_black_a_red_upcard_means_gin_only(upcard, outcome):
    knock = "5s 6s 7s Qh Qc Qd 2d 3d 4d As"
    assert fate(theme="red-and-black", knocker=knock, upcard=upcard) == outcome


def test_in_no_face_cards_a_face_card_in_the_gin_is_a_dq():
    assert fate(theme="no-face-cards") == "dq"
    assert fate(theme="no-face-cards", knocker="5s 6s 7s 8s 9h 9c 9d 2d 3d 4d") == "allow"


@pytest.mark.parametrize(
    ("clashing", "innocent"),
    [
        ([parts.OnlySets(), parts.OnlyRuns()], parts.NoSuit("clubs")),
        ([parts.NeedsSet(12), parts.NoFaceCards()], parts.NeedsRun("any", 4)),
        ([parts.NeedsRun("spades", 4), parts.NoSuit("spades")], parts.ScoreNeverHits(50)),
        # Three sets of three are nine cards.
        ([parts.OnlySets(), parts.NoSuit("hearts")], parts.NeedsSet(2)),
        ([parts.NeedsRun("red", 6), parts.NeedsRun("black", 5)], parts.NoRanks([13])),
        ([parts.NeedsSet(rank) for rank in (1, 2, 3, 4)], parts.NoFaceCards()),
        ([parts.NoRanks(list(range(1, 12)))], parts.OnlySets()),
    ],
)
def test_a_theme_that_no_hand_satisfies_is_refused_with_the_rules_that_clash(clashing, innocent):
    with pytest.raises(Refusal, match="No ten cards can satisfy") as refusal:
        compose("t", "T", GIN_ONLY, innocent, *clashing)
    assert [part for part in (innocent, *clashing) if part.rule in str(refusal.value)] == clashing


@pytest.mark.parametrize("options", [GIN_ONLY, Options(oklahoma=True), Options(knock_limit=5)])
def test_the_upcards_colour_clashes_with_another_rule_for_knocking(options):
    with pytest.raises(Refusal, match=r"A red upcard means gin only.* clashes with"):
        compose("t", "T", options, parts.UpcardColour(0, 10))


RANK = st.integers(1, 13)
ANY_PART = st.one_of(
    st.sampled_from([parts.OnlySets, parts.OnlyRuns, parts.NoFaceCards]).map(lambda kind: kind()),
    st.just(parts.NeedsFourOfAKind()),
    st.builds(parts.NeedsRun, st.sampled_from([*Suit, "red", "any"]), st.integers(3, 7)),
    st.builds(parts.NeedsSet, RANK),
    st.builds(parts.NeedsCard, st.sampled_from([card.code for card in DECK])),
    st.builds(parts.NoRanks, st.lists(RANK, min_size=1, max_size=6)),
    st.builds(parts.NoSuit, st.sampled_from(Suit)),
)


def some_gin_stands(rules):
    """By brute force over the melds that remain."""
    masks = {meld: meld.mask for meld in rules.melds}
    return any(
        (sum(map(masks.get, melds)).bit_count(), sum(len(m.cards) for m in melds)) == (10, 10)
        and rules.judge_gin(melds).allowed
        for count in (1, 2, 3)
        for melds in combinations(masks, count)
    )


@settings(max_examples=80)
@given(st.lists(ANY_PART, min_size=1, max_size=5, unique=True))
def test_any_theme_is_refused_or_has_true_examples(chosen):
    rules = Rules(GIN_ONLY, tuple(chosen))
    try:
        theme = from_data(compose("t", "T", GIN_ONLY, *chosen).to_data())
    except Refusal:
        assert len(rules.melds) > 50 or not some_gin_stands(rules)
        return
    assert theme.rules == rules
    assert check_knock(rules, mask(theme.example), DECK[0]).verdict.allowed
    assert len(theme.counterexample.split()) == 10
    assert not rules.judge_gin(rules.arrange(mask(theme.counterexample)).melds).allowed or (
        rules.arrange(mask(theme.counterexample)).deadwood
    )
