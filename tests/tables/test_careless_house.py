from gin.moves import Action
from gin.strategy import choose_carelessly
from gin.view import view
from tests.support.cards import after, dealt
from tests.support.club import called_table, fresh, pass_time, ruleset_data
from tournaments.players.house import house_players
from tournaments.rulesets import themes
from tournaments.tables.models import Ending, Move
from tournaments.tables.playing import house


def test_a_careless_player_goes_gin_past_the_warning_and_only_while_careless(time, rig):
    players, rules = house_players(2), ruleset_data("threes-a-crowd")
    with house.careless(players[:1]):
        table = called_table(*players, rules)
        pass_time(time, 20)
    assert (fresh(table).ending, fresh(table).winner) == (Ending.DQ, 1)
    assert list(Move.objects.values_list("warned", flat=True)) == [False, True]

    table = called_table(*players, rules)
    pass_time(time, 20)
    assert not fresh(table).is_over


def test_a_careless_player_whose_gin_would_be_refused_discards_instead():
    hand = dealt(
        "take",
        table=themes.theme("garden-gin").rules,
        first="5s 5h 5d Qh Qc Qd 8d 8h 8c Kh",
        second="As 2c 3h 4c 2s 6c 7h 3c 9h 9d",
    )
    move = choose_carelessly(view(hand, 0))
    assert move.action is Action.DISCARD
    assert after(hand, str(move)).turn == 1
