import pytest

from gin import Refusal
from gin.cards import format_cards
from tests.support import cards
from tests.support.club import (
    GIN,
    called_table,
    deal_at,
    fresh,
    member,
    moves,
    pass_time,
    ruleset_data,
    together,
)
from tournaments.tables.models import Ending, Move, TableState
from tournaments.tables.pages import commands
from tournaments.tables.playing import history, play
from tournaments.tables.playing.loading import snapshot


def test_the_deal_comes_ten_seconds_after_both_are_seated(time, mae, otis):
    table = called_table(mae, otis)
    play.sit_down(table.pk, otis)
    pass_time(time, 60, [mae, otis])
    assert fresh(table).state == TableState.WAITING
    play.sit_down(table.pk, mae)
    pass_time(time, 9, [mae, otis])
    assert fresh(table).state == TableState.COUNTDOWN
    pass_time(time, 1, [mae, otis])
    assert fresh(table).state == TableState.PLAYING


def test_the_first_dealer_is_random(time, mae, otis):
    assert {deal_at(time, called_table(mae, otis)).hands.get().dealer for _ in range(6)} == {0, 1}


@pytest.mark.parametrize(
    ("who", "form", "message"),
    [
        ("Otis", {"action": "pass"}, "It is Mae’s turn"),
        ("Watcher", {"action": "pass"}, "not playing at this table"),
        ("Watcher", {"answer": "concede"}, "not playing at this table"),
        ("Mae", {}, "names no action"),
        ("Mae", {"action": "fold"}, "“fold” is not a move"),
        ("Mae", {"action": "draw"}, "First take the upcard or pass"),
        ("Mae", {"action": "discard"}, "First pick the card"),
        ("Mae", {"action": "knock", "card": " , "}, "Expected one card"),
        ("Mae", {"action": "discard", "card": "1x"}, "“1x” is not a card"),
        ("Mae", {"action": "next-hand"}, "not over yet"),
        ("Mae", {"action": "pass", "version": "new"}, "which version"),
        ("Mae", {"action": "pass", "version": "1"}, "already moved on"),
        ("Mae", {"action": "pass", "version": "999"}, "already moved on"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(table, mae, otis, who, form, message):
    player = {"Mae": mae, "Otis": otis}.get(who) or member(who)
    with pytest.raises(Refusal, match=message):
        commands.perform(table.pk, player, {"version": str(table.version)} | form)
    assert (fresh(table).version, Move.objects.count()) == (table.version, 0)


def test_a_draw_sent_twice_and_again_a_turn_later_draws_one_card(table, mae, otis):
    moves(table, mae, "pass")
    draw = {"action": "draw", "version": str(moves(table, otis, "pass").version)}
    refusals = together(*[lambda: commands.perform(table.pk, mae, draw)] * 2)
    assert [type(refusal) for refusal in refusals].count(play.Stale) == 1
    moves(table, mae, "discard Kh")
    moves(table, otis, "take", "discard As")
    with pytest.raises(play.Stale):
        commands.perform(table.pk, mae, draw)
    assert len(snapshot(table.pk).hand.stock) == 30


def test_the_state_is_rebuilt_from_the_stored_deal_and_moves(table, mae, otis):
    moves(table, mae, *GIN)
    for player in (mae, otis):
        play.next_hand(table.pk, player, fresh(table).version)
    moves(table, mae, "take", "discard Qh")
    remembered = snapshot(table.pk).position
    history.forget()
    assert snapshot(table.pk).position == remembered
    assert table.hands.first().deck == format_cards(cards.deal().deck)


def test_both_may_press_next_hand_on_the_same_version(table, mae, otis):
    version = moves(table, mae, *GIN).version
    play.next_hand(table.pk, mae, version)
    assert fresh(table).state == TableState.SHOWDOWN
    play.next_hand(table.pk, otis, version)
    assert (fresh(table).state, table.hands.count()) == (TableState.PLAYING, 2)


def test_the_showdown_stays_for_twenty_seconds_and_the_winner_deals(
    time, table, mae, otis, monkeypatch
):
    monkeypatch.undo()
    moves(table, mae, *GIN)
    pass_time(time, 19, [mae, otis])
    assert fresh(table).state == TableState.SHOWDOWN
    pass_time(time, 1, [mae, otis])
    assert table.hands.last().dealer == 0


def test_hands_add_up_to_the_match(time, table, mae, otis):
    moves(table, mae, *GIN)
    pass_time(time, 20, [mae, otis])
    table = moves(table, mae, *GIN)
    assert (table.ending, table.winner, table.deadline) == (Ending.PLAYED, 0, None)
    assert [seat.score for seat in table.seats.all()] == [158, 0]


def test_a_discard_that_leaves_gin_asks_first(table, mae):
    with pytest.raises(play.Question) as asked:
        moves(table, mae, "take", "discard Kh")
    assert asked.value.answers == {"Go gin": "knock Kh", "Just discard": "discard Kh"}
    moves(table, mae, "discard Kh", confirmed=True)
    assert snapshot(table.pk).hand.turn == 1


def test_a_gin_that_would_be_a_dq_is_warned_of_and_the_warning_is_kept(time, rig, mae, otis):
    table = deal_at(time, called_table(mae, otis, ruleset_data("runaway-gin")))
    with pytest.raises(play.Question, match="Q♥ Q♦ Q♣ is a set"):
        moves(table, mae, *GIN)
    assert fresh(table).state == TableState.PLAYING
    table = moves(table, mae, "knock Kh", confirmed=True)
    assert (table.ending, table.winner, Move.objects.last().warned) == (Ending.DQ, 1, True)


def test_the_td_may_turn_the_warning_off(time, rig, mae, otis):
    table = deal_at(
        time, called_table(mae, otis, ruleset_data("runaway-gin"), warn_before_dq=False)
    )
    assert (moves(table, mae, *GIN).ending, Move.objects.last().warned) == (Ending.DQ, False)


def test_an_evil_six_gives_no_warning_because_it_rests_on_hidden_cards(time, rig, mae, otis):
    table = deal_at(time, called_table(mae, otis, ruleset_data("evil-gin", gin_bonus=22)))
    table = moves(table, mae, *GIN)
    assert (table.ending, table.winner, table.seats.first().score) == (Ending.PLAYED, 1, 76)


def test_a_refused_garden_gin_lets_the_turn_go_on(time, rig, mae, otis):
    rig(upcard="Qs")
    table = deal_at(time, called_table(mae, otis))
    with pytest.raises(Refusal, match="at least 4 spades"):
        moves(table, mae, *GIN)
    assert moves(table, mae, "discard Kh").state == TableState.PLAYING


def test_conceding_asks_first(table, otis):
    with pytest.raises(play.Question, match="Mae will win"):
        commands.perform(table.pk, otis, {"action": "concede"})
    commands.perform(table.pk, otis, {"answer": "concede"})
    assert (fresh(table).ending, fresh(table).winner) == (Ending.CONCEDED, 0)


def test_a_plain_post_plays_the_same_way(table, mae, signed_in):
    client, path = signed_in(mae), table.get_absolute_url()
    assert (
        "Your turn to discard"
        in client.post(path, {"action": "take", "version": table.version}, follow=True).text
    )
    form = {"card": "Kh", "version": table.version + 1}
    assert "Go gin?" in client.post(path, form | {"action": "discard"}).text
    assert "You win 79 points" in client.post(path, form | {"answer": "knock Kh"}, follow=True).text
