from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from gin.cards import DECK, mask_of, parse_cards
from gin.coach import advise, review
from gin.deal import shuffle
from gin.hand import Phase, Seen, apply, start
from gin.moves import Action, parse_move
from gin.strategy import choose
from gin.view import View, view
from tests.support.cards import dealt, mask, rules
from tests.support.pages import cards_named
from tournaments.rulesets.themes import BUILT_IN, theme


def seeing(held, thrown="", taken="", top="", table=None):
    """The opponent has discarded `thrown` and picked up `taken`. With `top`, it is time to draw."""
    discards = parse_cards(f"{thrown} {top}")
    history = [Seen(1, Action.TAKE, card) for card in parse_cards(taken)]
    history += [Seen(1, Action.DISCARD, card) for card in discards]
    phase = Phase.DRAW if top else Phase.DISCARD
    seen = View(table or rules(), 0, 0, phase, DECK[0], discards, mask(held))
    return replace(seen, history=tuple(history), hand_sizes=(10, 10), stock_size=20)


@pytest.mark.parametrize(
    ("seen", "words", "reason"),
    [
        (
            seeing("5s 6s 7s Qh Qd Qc Ah 2c 3d 4c Kd", "Js"),
            "Knock, discarding K♦",
            "full of high cards",
        ),
        (
            seeing("5s 6s 7s Qh Qd Qc 2d 3d 4d Ac Kd", "Js Ks Kc 9c 8h Th 7d 9d"),
            "Discard K♦",
            "might undercut you",
        ),
        (
            seeing("As 2s 3s 4h 4d 4c 9s Js 8h 8d 6c", "Ts Kd"),
            "Discard J♠",
            "already discarded: 9♠ J♠ needs 10♠",
        ),
        (
            seeing("As 2s 3s 4h 4d 4c Td 9c 7h 7s 5s", "Kc", taken="Ts Jd"),
            "Discard 9♣",
            "Do not feed your opponent: they picked up",
        ),
        (
            seeing("Qh Qd Qc Ts Th Td 4h 5h 3c 5c As", "Kc", table=rules(no_knock=True)),
            "Discard A♠",
            "pairs with none",
        ),
        (
            seeing("Qh Qd Qc 2s 2h 2d 7h 8h 7c 9c As", "Kc 7d 7s"),
            "Discard 9♣",
            "Only 8♣ can finish 7♣ 9♣, while 7♥ 8♥ has two outs",
        ),
        (
            seeing("5s 6s 7s Qh Qd Qc Ad 2c 9h Kd", top="8s"),
            "Take 8♠",
            "two long melds with low cards knock sooner than three",
        ),
        (seeing("As 2s 3s 4h 4d 7c 7h Kd 5c 6d 2h", "9c"), "Discard K♦", "Shed high cards"),
        (
            seeing("As 2s 3s 4h 4d 4c Qs Qh 8d 5s 2h", "9c"),
            "Discard 8♦",
            "Keep Q♠ Q♥ for now",
        ),
        (
            seeing("As 2s 3s 4h 4d 4c Qs 7h 7d 5c 6c", "9c", table=theme("no-face-cards").rules),
            "Discard Q♠",
            "No meld that this theme allows",
        ),
        (
            seeing("5s 6s 7s 8s Qh Qc Qd 2d 3d 4d Kh", table=theme("runaway-gin").rules),
            "Discard Q",
            "Do not go gin: Q♥ Q♦ Q♣ is a set",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hint_gives_the_reason_that_good_players_teach(seen, words, reason):
    advice = advise(seen)
    assert (advice.words[: len(words)], reason in advice.reason) == (words, True), advice


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.slug)
def test_advice_is_the_sharpest_move_and_is_never_marked(ruleset):
    states = [start(ruleset.rules, shuffle(Random(3), dealer=0))]
    while (hand := states[-1]).result is None:
        advice = advise(seen := view(hand, hand.turn))
        assert advice.move == choose(seen)
        assert advice.reason.endswith(".")
        assert mask_of(cards_named(advice.words)) & ~(seen.held | sum(seen.discards)) == 0
        states.append(apply(hand, advice.move))
    assert review(states) == []


def test_a_review_marks_each_seats_few_costliest_moves_in_order():
    texts = ["pass", "pass", "draw", "discard Qh"]
    for theirs, mine in (("As", "Qc"), ("2c", "6s"), ("3h", "3d")):
        texts += ["draw", f"discard {theirs}", "draw", f"discard {mine}"]
    marks = review(list(accumulate(map(parse_move, texts), apply, initial=dealt())))
    mine = [mark for mark in marks if mark.seat == 0]
    assert len(mine) == 3
    assert [mark.number for mark in marks] == sorted(mark.number for mark in marks)
    first = mine[0]
    assert (first.number, first.played, first.better.words) == (1, "Pass", "Take 8♠")
    assert first.better.reason == "It gives you gin."
