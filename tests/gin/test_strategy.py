from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gin.cards import cards_in, mask_of
from gin.deal import shuffle
from gin.hand import apply, start
from gin.strategy import choose
from gin.view import view
from tournaments.rulesets.themes import BUILT_IN, theme


def states(rules, chance):
    hand = start(rules, shuffle(chance, dealer=0))
    while hand.result is None:
        yield hand
        hand = apply(hand, choose(view(hand, hand.turn)))
    yield hand


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.slug)
def test_house_players_finish_most_hands_and_never_break_the_theme(ruleset):
    chance = Random(1)
    outcomes = Counter(list(states(ruleset.rules, chance))[-1].result.outcome for _ in range(40))
    assert outcomes["dq"] == 0
    assert outcomes["dead"] <= 12


def test_the_unseen_cards_never_change_a_choice():
    chance = Random(2)
    for hand in list(states(theme("garden-gin").rules, chance))[:-1]:
        unseen = [*cards_in(hand.held[1 - hand.turn]), *hand.stock]
        chance.shuffle(unseen)
        held = [mask_of(unseen[:10])] * 2
        held[hand.turn] = hand.held[hand.turn]
        other = replace(hand, held=tuple(held), stock=tuple(unseen[10:]))
        assert choose(view(other, hand.turn)) == choose(view(hand, hand.turn))
