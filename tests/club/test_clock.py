from datetime import timedelta

from tests.support.club import together
from tournaments.club import clock


def test_club_time_follows_the_wall_while_the_site_ticks(time):
    start = clock.now()
    for _ in range(30):
        time.time += timedelta(seconds=1)
        clock.tick()
    assert clock.now() - start == timedelta(seconds=30)


def test_club_time_stands_still_in_an_outage_and_resumes_where_it_stopped(time):
    start = clock.now()
    time.time += timedelta(minutes=11)
    assert clock.now() == start
    clock.tick()
    assert clock.now() == start


def test_two_processes_count_one_outage_once(time):
    start = clock.now()
    time.time += timedelta(minutes=11)
    together(clock.tick, clock.tick)
    assert clock.now() == start


def test_setting_the_hosts_clock_back_does_not_lengthen_a_timer(time):
    start = clock.now()
    time.time -= timedelta(hours=1)
    clock.tick()
    assert clock.now() == start
