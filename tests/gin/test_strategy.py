from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from gin import Validator, Verdict
from gin.autoplay import play_hand
from gin.cards import cards_in, mask_of, parse_card
from gin.deal import shuffle
from gin.hand import apply, start
from gin.strategy import Level, choose
from gin.strategy.reading import read
from gin.view import view
from tests.support.cards import dealt, rules
from tournaments.rulesets import validators as parts
from tournaments.rulesets.themes import BUILT_IN, theme


class TwoRuns(Validator):
    """A demand that no meld meets alone, from a validator that says nothing else about itself."""

    def judge_gin(self, melds):
        return Verdict.allow() if sum(m.is_run for m in melds) >= 2 else Verdict.dq("Two runs.")


TABLES = {each.slug: each.rules for each in BUILT_IN} | {
    "aces-big-gin-second-pass": rules(aces="low-or-high", big_gin=True, second_pass=True),
    "sevens-and-no-faces": rules(parts.NeedsSet(7), parts.NoFaceCards(), no_knock=True),
    "two-demands": rules(parts.NeedsRun("red", 3), parts.NeedsRun("black", 3), no_knock=True),
    "a-long-run": rules(parts.NeedsRun("any", 6), no_knock=True, second_pass=True),
    "four-of-a-kind": rules(parts.NeedsFourOfAKind(consequence="dq"), no_knock=True),
    "knocking-with-a-ban": rules(parts.NoSuit("hearts")),
    "a-plug-in": rules(TwoRuns(), no_knock=True),
}


def states(table, chance):
    hand = start(table, shuffle(chance, dealer=0, second_pass=True))
    while hand.result is None:
        yield hand
        hand = apply(hand, choose(view(hand, hand.turn)))


def choice(hand):
    return str(choose(view(hand, hand.turn)))


@pytest.mark.parametrize("name", TABLES)
def test_house_players_finish_hands_and_never_break_the_theme(name):
    chance, outcomes = Random(1), Counter()
    for level in [*Level] * 5:
        hand = start(TABLES[name], shuffle(chance, dealer=0, second_pass=True))
        outcomes[play_hand(hand, [partial(choose, level=level)] * 2).result.outcome] += 1
    assert outcomes["dq"] == 0
    # In these two, both players want the same few cards.
    assert outcomes["dead"] <= {"sevens-and-no-faces": 13, "garden-gin": 9}.get(name, 7)


@pytest.mark.parametrize("slug", ["standard", "garden-gin"])
def test_the_unseen_cards_never_change_a_choice(slug):
    chance = Random(2)
    for hand in states(theme(slug).rules, chance):
        unseen = [*cards_in(hand.held[1 - hand.turn]), *hand.stock]
        chance.shuffle(unseen)
        held = [mask_of(unseen[:10])] * 2
        held[hand.turn] = hand.held[hand.turn]
        assert choice(replace(hand, held=tuple(held), stock=tuple(unseen[10:]))) == choice(hand)


@pytest.mark.parametrize("pair", [(Level.SHARP, Level.STEADY), (Level.STEADY, Level.GENTLE)])
def test_each_level_outscores_the_one_below_on_the_same_deals(pair):
    points = Counter()
    for number in range(50):
        for levels in (pair, pair[::-1]):
            seats = [partial(choose, level=level) for level in levels]
            result = play_hand(start(rules(), shuffle(Random(number), dealer=0)), seats).result
            points[levels[result.winner or 0]] += result.points
    assert points[pair[0]] > 1.1 * points[pair[1]]


def test_a_pick_up_and_a_discard_say_what_the_opponent_holds():
    hand = dealt(
        "pass",
        "take",
        "discard 2c",
        first="As 2s 3s Qh Qc Qd 2d 3d 4d Kh",
        upcard="8s",
        second="Ah 2c 3h 4c 5h 6c 7h 8c 9h 9d",
    )
    reading = read(view(hand, 0))
    taken, beside, unrelated, refused = map(
        reading.chance_theirs, map(parse_card, ("8s", "7s", "Jd", "2h"))
    )
    assert taken == 1 > beside > unrelated > refused
    assert sum(reading.theirs.values()) == pytest.approx(9, abs=0.1)


def test_it_takes_big_gin_over_gin():
    cards = {"first": "5s 6s 7s Qh Qc Qd 2d 3d 4d 5d", "table": rules(big_gin=True)}
    assert choice(dealt("take", **cards)) == "knock"


def test_it_does_not_go_gin_when_most_scores_would_lose():
    unlucky = [parts.ScoreNeverEndsIn(digit) for digit in range(6)]
    assert choice(dealt("take", table=rules(*unlucky[:1], no_knock=True))) == "knock Kh"
    assert choice(dealt("take", table=rules(*unlucky, no_knock=True))).startswith("discard")
