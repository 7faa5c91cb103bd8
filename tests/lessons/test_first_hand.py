from gin.cards import cards_in
from tests.support.pages import cards_named, words_in
from tournaments.lessons import first_hand

PATH = "/how-to-play/first-hand/"


def test_following_the_coach_wins_the_guided_hand_and_shows_no_hidden_card(time, client):
    moves = []
    while advice := (page := client.get(PATH, {"move": moves})).context.get("advice"):
        hand = first_hand.after(moves).hand
        # A reason may name any card as an out, whoever holds it.
        shown = cards_named(page.text) - cards_named(advice.reason)
        public = {seen.card for seen in hand.history}
        assert shown & {*cards_in(hand.held[1]), *hand.stock} <= public
        moves.append(str(advice.move))
    assert len(moves) < 15
    assert {move.split()[0] for move in moves} == {"pass", "draw", "take", "discard", "knock"}
    assert "You win" in words_in(page.text)


def test_an_illegal_move_is_explained_and_the_hand_stays_where_it_was(time, client):
    page = client.get(PATH, {"move": ["take", "discard 3c", "draw"]})
    assert "You just took 3♣" in page.text
    assert page.context["moves"] == ["take"]
    assert "is not a move" in client.get(PATH, {"move": "<fold>"}).text
