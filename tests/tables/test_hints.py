import pytest

from gin import Refusal
from gin.strategy import Level
from tests.support.club import called_table, casual_table, deal_at, fresh, moves, pass_time
from tournaments.players.house import house_players
from tournaments.tables.models import Move, Table
from tournaments.tables.pages import commands
from tournaments.tables.playing import house, play


def ask(table, player):
    commands.perform(table.pk, player, {"action": "hint"})


def test_a_hint_names_a_move_and_its_reason_and_its_answer_makes_it(time, rig, mae, signed_in):
    table = casual_table(time, mae, *house_players(1))
    assert 'value="hint"' in signed_in(mae).get(table.get_absolute_url()).text
    for title, reason in (("Take 8♠", "gives you gin"), ("Go gin, discarding K♥", "is melded")):
        with pytest.raises(play.Question, match=reason) as hint:
            ask(table, mae)
        assert hint.value.title == title
        answer = {"answer": hint.value.answers["Do that"], "version": str(fresh(table).version)}
        commands.perform(table.pk, mae, answer)
    assert table.hands.get().outcome == "gin"


def test_there_is_no_hint_in_a_tournament_against_a_member_or_for_a_watcher(
    time, rig, mae, otis, tess, ada, signed_in
):
    (bot,) = house_players(1)
    practice = casual_table(time, ada, bot)
    between_members = casual_table(time, mae, otis)
    in_a_tournament = deal_at(time, called_table(tess, bot))
    for table, player in ((between_members, mae), (in_a_tournament, tess), (practice, otis)):
        assert 'value="hint"' not in signed_in(player).get(table.get_absolute_url()).text
        with pytest.raises(Refusal, match="only for your own casual game against a house player"):
            ask(table, player)


def test_a_hint_on_the_house_players_turn_gives_nothing_away(time, rig, mae):
    table = moves(casual_table(time, mae, *house_players(1)), mae, "pass")
    with pytest.raises(Refusal, match="when it is your turn"):
        ask(table, mae)


def test_the_house_plays_at_the_level_that_was_chosen(time, rig, mae, signed_in, monkeypatch):
    levels, choose = [], house.choose
    monkeypatch.setattr(house, "choose", lambda view, level: levels.append(level) or choose(view))
    form = {"opponent": "house", "theme": "standard", "house_level": "sharp"}
    signed_in(mae).post("/games/new/", form)
    moves(Table.objects.get(), mae, "pass")
    pass_time(time, 1, [mae])
    assert (set(levels), Move.objects.count() > 1) == ({Level.SHARP}, True)
