from tests.support.club import called_table, deal_at, fresh, moves, pass_time, together
from tournaments.players.house import house_players
from tournaments.tables.models import Move
from tournaments.tables.pages import display
from tournaments.tables.playing import house
from tournaments.tables.playing.loading import snapshot


def test_a_house_player_sits_at_once_is_marked_and_is_never_booted(time, rig, mae):
    table = called_table(mae, *house_players(1))
    assert [seat.seated for seat in table.seats.all()] == [False, True]
    pass_time(time, 40, [mae])
    deal_at(time, table)
    pass_time(time, 40, [mae])
    assert table.seats.last().boots == 0
    assert '<span class="badge">House</span>' in display.render(snapshot(table.pk), 0).html


def test_two_workers_take_one_turn_between_them(time, rig, mae):
    table = deal_at(time, called_table(mae, *house_players(1)))
    moves(table, mae, "take", "discard Qh")
    house.take_turn(table.pk)
    assert Move.objects.count() == 2, "it waits a moment first"
    time.advance(1)
    together(*[lambda: house.take_turn(table.pk)] * 2)
    assert (Move.objects.count(), snapshot(table.pk).hand.turn, fresh(table).house_due) == (
        4,
        0,
        None,
    )


def test_a_house_player_does_not_lose_on_time_when_the_jobs_were_down(time, rig, mae):
    table = deal_at(time, called_table(mae, *house_players(1)))
    moves(table, mae, "pass")
    pass_time(time, 200, [mae], jobs=False)
    pass_time(time, 1, [mae])
    assert (fresh(table).ending, snapshot(table.pk).hand.turn) == ("", 0)
