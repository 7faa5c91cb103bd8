"""PostgreSQL, Redis, two web processes, workers and beats. Only what was killed is restarted."""

import time

import pytest
from redis import Redis

from tests.faults import backstage
from tests.faults.night import LONGER_THAN_A_LEASE, Night
from tests.support.services import free_port
from tournaments.players.presence import BOOT_AFTER


def start_jobs(scaled):
    return scaled.start("worker"), scaled.start("beat")


@pytest.mark.thorough
def test_a_night_loses_nothing_to_killed_processes_or_doubled_jobs(scaled):
    port = free_port()
    doomed, survivor = scaled.serve(port=port), scaled.serve()
    worker, beat = start_jobs(scaled)
    night = Night(scaled, doomed, survivor)
    for table in {member.table_id for member in night.members}:
        assert len({each.addresses[0] for each in night.members if each.table_id == table}) == 2
    night.check_broadcasts_arrive()

    # Club time runs on, so its players must get through to the other process within their lease.
    with night.in_mid_play():
        doomed.kill()
    sockets = [member.sockets_opened for member in night.members]
    time.sleep(LONGER_THAN_A_LEASE)
    assert [member.sockets_opened for member in night.members] == sockets, "idle sockets stay open"
    night.check_broadcasts_arrive()
    assert scaled.serve(port=port).address

    with night.in_mid_play():
        beat.kill()
    beats = scaled.start("beat"), scaled.start("beat")
    night.check_jobs_run()

    with night.in_mid_play():
        worker.kill()
    night.play_out_the_semi_finals()
    night.wait_for_reports(2)
    survivor.kill()
    night.wait_for_the_seats(2)
    # Nothing has dealt the final for longer than a turn, which must not count against the first.
    scaled.call(backstage.skip_the_countdowns, 15 * 60)
    for running in (*beats, scaled.start("worker"), scaled.start("worker")):
        running.says("Running the queues|Sending")
    night.check_jobs_run()
    night.play_to_a_champion()
    assert scaled.complaints() == []


@pytest.mark.thorough
def test_a_night_loses_nothing_when_redis_or_postgresql_fails(crashable, postgresql, redis):
    servers = crashable.serve(), crashable.serve()
    start_jobs(crashable)
    night = Night(crashable, *servers)

    with night.in_mid_play(), Redis.from_url(redis.url) as client:
        client.flushall()
    night.check_jobs_run()

    night.leave_each_turn(seconds=12)
    redis.crash()
    night.outlast_the_turn(seconds=14)
    redis.start()
    night.check_broadcasts_arrive()
    night.check_jobs_run()

    with night.in_mid_play():
        postgresql.crash()
        postgresql.start()

    night.leave_each_turn(seconds=20)
    postgresql.crash()
    # A pool whose waits doubled would have tried at 31 seconds, and would not again until 63.
    night.outlast_the_turn(seconds=37)
    postgresql.start()
    night.wait_until(
        lambda: all(member.is_connected for member in night.members),
        "everyone to be let in, before another process's ticks could boot them",
        seconds=BOOT_AFTER.total_seconds(),
    )
    night.check_broadcasts_arrive()
    night.check_jobs_run()

    crashable.call(backstage.refuse_new_moves)
    night.leave_each_turn(seconds=12)
    night.outlast_the_turn(seconds=14)
    assert sum(len(member.outbox) for member in night.members) == 2, "no receipt for either"
    crashable.call(backstage.accept_new_moves)
    night.play_on()

    night.play_out_the_semi_finals()
    night.wait_for_reports(2)
    postgresql.crash()
    postgresql.start()
    night.play_to_a_champion()
