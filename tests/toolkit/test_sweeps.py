from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.club import members
from tournaments.players.models import Player
from tournaments.toolkit.sweeps import sweep, sweep_often


def test_one_bad_row_does_not_stop_the_rest(time, caplog):
    first, second, third = (player.pk for player in members(3))
    settled = []
    sweep(Player.objects.all(), lambda pk: settled.append(pk + 0 // (pk - second)))
    assert settled == [first, third]
    assert f"Could not settle player {second}" in caplog.text
    caplog.clear()


def test_a_compiled_sweep_finds_each_row_at_the_moment_that_it_falls_due(time, mae, otis):
    settled, grace = [], timedelta(seconds=30, microseconds=1)
    composed = []

    def due(now):
        composed.append(now)
        return Player.objects.filter(name="Mae", last_seen__lte=now - grace)

    Player.objects.update(last_seen=time.time)
    with CaptureQueriesContext(connection) as queries:
        sweep_often(due, settled.append, time.time + grace - timedelta(microseconds=1))
    assert (settled, len(queries)) == ([], 1)
    sweep_often(due, settled.append, time.time + grace)
    assert (settled, len(composed)) == ([mae.pk], 1)
