from tests.support.club import members
from tournaments.players.models import Player
from tournaments.toolkit.sweeps import sweep


def test_one_bad_row_does_not_stop_the_rest(time, caplog):
    first, second, third = (player.pk for player in members(3))
    settled = []
    sweep(Player.objects.all(), lambda pk: settled.append(pk + 0 // (pk - second)))
    assert settled == [first, third]
    assert f"Could not settle player {second}" in caplog.text
    caplog.clear()
