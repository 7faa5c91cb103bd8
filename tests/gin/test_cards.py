import pytest

import gin


def test_people_may_spell_cards_in_several_ways():
    cards = gin.parse_cards(" AS, 10d\tk♣ q♥\ufe0f 9♢\n")
    assert [card.code for card in cards] == ["As", "Td", "Kc", "Qh", "9d"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("As 1s", "“1s” is not a card"),
        ("As Kx", "“Kx” is not a card"),
        ("As A♠", "As appears twice"),
        ("x" * 5000, "“x{40}…” is not a card"),
        (None, "written as text"),
    ],
)
def test_a_bad_card_is_named(text, message):
    with pytest.raises(gin.Refusal, match=message):
        gin.parse_cards(text)


@pytest.mark.parametrize(
    ("hand", "aces_high", "points"),
    [
        ("", False, 0),
        ("As 2s 3s Kh Kd Kc 9c 8h 5d Jd", False, 32),
        ("7s 7h 7d 7c 8c 9c", False, 0),
        ("7s 7h 7c 8c 9c", False, 14),
        ("Qs Ks As", False, 21),
        ("Qs Ks As", True, 0),
        ("Ks As 2s", True, 27),
        ("Qs Ks As 2s 3s", True, 5),
    ],
)
def test_deadwood_is_the_least_possible(hand, aces_high, points):
    assert gin.deadwood(gin.parse_cards(hand), aces_high=aces_high) == points


def test_deadwood_refuses_what_is_not_a_hand():
    with pytest.raises(gin.Refusal, match="same card twice"):
        gin.deadwood(gin.parse_cards("As") * 2)
    with pytest.raises(gin.Refusal, match="at most 11"):
        gin.deadwood("As 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs")
