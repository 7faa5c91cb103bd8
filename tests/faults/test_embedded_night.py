"""One process and SQLite, as on a laptop in a hall."""

import resource

import pytest

from tests.faults.night import Night
from tests.support.services import free_port


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux has prlimit.")
@pytest.mark.thorough
def test_a_night_loses_nothing_to_a_killed_server_or_a_full_disk(embedded):
    port = free_port()
    server = embedded.serve(port=port)
    night = Night(embedded, server)

    with night.in_mid_play():
        server.kill()
        server = embedded.serve(port=port)

    night.leave_each_turn(seconds=20)
    server.kill()
    night.outlast_the_turn()
    server = embedded.serve(port=port)
    night.play_on()
    assert embedded.complaints() == []

    night.leave_each_turn(seconds=12)
    with server.disk_full():
        night.outlast_the_turn(seconds=14)
        assert sum(len(member.outbox) for member in night.members) == 2, "no receipt for either"
    night.play_on()
    night.check_jobs_run()

    night.play_out_the_semi_finals()
    with server.disk_full():
        night.may_report = True
        night.wait_until(lambda: night.failed_posts, "a report to fail")
    night.wait_for_reports(2)
    server.kill()
    night.check_nothing_is_lost()
    embedded.serve(port=port)
    night.play_to_a_champion()
