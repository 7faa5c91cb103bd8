import re

import pytest

from gin import Refusal
from gin.cards import DECK, parse_card
from gin.hand import Phase
from gin.showdown import Outcome, Result
from gin.view import view
from tests.support.cards import RAGS, after, dealt, mask, rules


def run_down(hand):
    """Draw and throw each card until the stock is down to two."""
    for _ in range(len(hand.stock) - 2):
        hand = after(hand, "draw", f"discard {hand.stock[0].code}")
    return hand


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["draw"], "First take the upcard or pass"),
        (["pass", "pass", "take"], "Both players passed"),
        (["take", "take"], "drawn already"),
        (["take", "discard 8s"], "You just took 8♠"),
        (["take", "knock 8s"], "You just took 8♠"),
        (["take", "discard As"], "You do not hold A♠"),
        (["take", "discard Kh", "pass"], "First draw"),
        (["take", "knock Qh"], "A knock needs 10 or less, and that leaves 30"),
        (["take", "knock"], "does not play big gin"),
        (["take", "knock Kh", "draw"], "This hand is over"),
    ],
)
def test_an_illegal_move_says_why(moves, message):
    hand = dealt(*moves[:-1])
    with pytest.raises(Refusal, match=message):
        after(hand, moves[-1])


def test_the_upcard_is_offered_to_the_non_dealer_and_then_the_dealer():
    assert [dealt(*["pass"] * count, dealer=0).turn for count in range(3)] == [1, 0, 1]


def test_a_card_from_the_stock_may_be_thrown_at_once():
    hand = dealt("pass", "pass", "draw", "discard Jc", stock="Jc")
    assert (hand.discards[-1].code, hand.turn, hand.phase) == ("Jc", 1, Phase.DRAW)


def test_a_hand_is_dead_when_two_cards_are_left():
    hand = run_down(dealt("pass", "pass"))
    assert (hand.result, hand.showdown, len(hand.stock)) == (Result(Outcome.DEAD), None, 2)


def test_a_hand_is_dead_after_forty_turns_without_a_draw():
    hand = dealt()
    for _ in range(40):
        assert hand.result is None
        hand = after(hand, "take")
        hand = after(hand, f"discard {view(hand, hand.turn).discardable[0].code}")
    assert hand.result == Result(Outcome.DEAD)


def test_a_second_pass_shuffles_in_all_but_the_top_discard_once():
    hand = run_down(dealt("pass", "pass", table=rules(second_pass=True), restock=DECK[::-1]))
    assert (hand.result, len(hand.stock), len(hand.discards)) == (None, 31, 1)
    assert list(hand.stock) == sorted(hand.stock, reverse=True)
    assert run_down(hand).result == Result(Outcome.DEAD)


def test_big_gin_melds_all_eleven_for_a_bonus_of_31():
    first = "5s 6s 7s Qh Qc Qd 2d 3d 4d 5d"
    hand = dealt("take", "knock", table=rules(big_gin=True), first=first)
    assert hand.result == Result(Outcome.GIN, 0, 54 + 31)
    with pytest.raises(Refusal, match="all eleven"):
        dealt("take", "knock", table=rules(big_gin=True))


def test_a_view_holds_only_its_own_cards():
    hand = dealt("pass", "pass", "draw", stock="Jc")
    assert view(hand, 0).drawn == parse_card("Jc")
    assert (view(hand, 1).held, view(hand, 1).drawn) == (mask(RAGS), None)
    assert (view(hand, None).held, view(hand, None).drawn) == (0, None)
    assert hand.history[-1].card is None


def test_a_logged_state_names_no_hidden_card():
    hand = dealt("pass", "pass", "draw", stock="Jc")
    text = repr(hand) + repr(view(hand, 0))
    assert [card.code for card in DECK if re.search(rf"\b{card.code}\b", text)] == ["8s"]
