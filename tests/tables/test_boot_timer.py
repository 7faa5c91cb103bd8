from datetime import timedelta

from tests.support.club import called_table, fresh, moves, pass_time, run_jobs
from tests.support.pages import words_in
from tournaments.club import clock
from tournaments.players import presence
from tournaments.tables.models import Ending, TableState
from tournaments.tables.pages import display
from tournaments.tables.playing import play
from tournaments.tables.playing.changes import settle_clocks
from tournaments.tables.playing.loading import snapshot


def outcome(table):
    return fresh(table).ending, fresh(table).winner


def boots(table):
    return [seat.boots for seat in table.seats.all()]


def test_a_player_who_never_sits_down_forfeits_after_ten_minutes(time, mae, otis):
    table = called_table(mae, otis)
    play.sit_down(table.pk, otis)
    pass_time(time, 599, [mae])
    assert outcome(table) == ("", None)
    pass_time(time, 1, [mae])
    assert (outcome(table), boots(table)) == ((Ending.NO_SHOW, 1), [0, 0])


def test_an_old_tick_does_nothing_once_the_player_has_arrived(time, mae, otis):
    table = called_table(mae, otis)
    play.sit_down(table.pk, mae)
    pass_time(time, 599)
    play.sit_down(table.pk, otis)
    time.advance(2)
    settle_clocks(table.pk)
    assert (fresh(table).state, boots(table)) == (TableState.COUNTDOWN, [0, 0])


def test_twenty_seconds_away_is_not_a_boot_even_just_before_a_heartbeat(time, table, otis):
    pass_time(time, 6 + 20, [otis])
    assert boots(table) == [0, 0]
    pass_time(time, 1, [otis])
    assert boots(table) == [1, 0]


def test_a_boot_is_timed_even_if_no_job_ran_while_it_lasted(time, table, mae, otis):
    pass_time(time, 120, [otis], jobs=False)
    presence.renew(mae.pk)
    presence.store_renewals()
    seat = table.seats.first()
    assert (seat.boots, seat.time_away.seconds, seat.extension_used) == (1, 120, False)
    assert fresh(table).deadline - clock.now() == timedelta(seconds=45)


def test_the_opponents_boot_stops_the_timer_from_its_start_too(time, table, mae, otis):
    pass_time(time, 30, [mae, otis])
    pass_time(time, 60, [mae])
    assert (fresh(table).paused_with.seconds, table.seats.first().extension_used) == (15, False)


def test_the_turn_timer_waits_as_from_the_start_of_the_boot(time, table, mae, otis):
    pass_time(time, 40, [mae, otis])
    pass_time(time, 120, [otis])
    assert not table.seats.first().extension_used
    pass_time(time, 1, [mae, otis])
    assert fresh(table).deadline - clock.now() == timedelta(seconds=5)


def test_both_sides_see_the_boot_countdown(time, table, otis):
    forfeit = f'data-until="{(clock.now() + timedelta(minutes=10)).timestamp():.2f}"'
    pass_time(time, 30, [otis])
    for seat in (0, 1, None):
        html = display.render(snapshot(table.pk), seat).html
        assert "Mae is away (boot 1 of 3)" in words_in(html)
        assert forfeit in html


def test_only_the_absent_player_is_punished(time, table, otis):
    pass_time(time, 600, [otis])
    assert (outcome(table), boots(table)) == ((Ending.BOOTS, 1), [1, 0])


def test_a_turn_that_begins_during_a_boot_waits_too(time, table, mae, otis):
    pass_time(time, 30, [mae])
    moves(table, mae, "pass")
    pass_time(time, 200, [mae])
    pass_time(time, 1, [mae, otis])
    assert fresh(table).deadline - clock.now() == timedelta(seconds=45)


def test_time_away_adds_up_across_boots(time, table, mae, otis):
    pass_time(time, 399, [otis])
    pass_time(time, 1, [mae, otis])
    pass_time(time, 199, [otis])
    assert outcome(table) == ("", None)
    pass_time(time, 1, [otis])
    assert outcome(table) == (Ending.BOOTS, 1)


def test_the_third_boot_forfeits(time, table, mae, otis):
    for _ in range(3):
        assert outcome(table) == ("", None)
        pass_time(time, 30, [mae])
        pass_time(time, 1, [mae, otis])
    assert outcome(table) == (Ending.BOOTS, 0)


def test_both_running_out_is_a_double_forfeit_even_seconds_apart(time, table, otis):
    pass_time(time, 15, [otis])
    pass_time(time, 600)
    assert outcome(table) == (Ending.DOUBLE_FORFEIT, None)


def test_whoever_runs_out_well_before_the_other_forfeits(time, table, otis):
    pass_time(time, 500, [otis])
    pass_time(time, 100)
    assert outcome(table) == (Ending.BOOTS, 1)


def test_an_outage_costs_nobody_time_or_a_boot(time, table, mae, otis):
    waiting = called_table(mae, otis)
    pass_time(time, 10, [mae, otis])
    time.time += timedelta(minutes=11)
    run_jobs()
    clock.tick()
    run_jobs()
    assert fresh(table).deadline - clock.now() == timedelta(seconds=35)
    assert fresh(waiting).sit_by - clock.now() == timedelta(seconds=590)
    assert boots(table) == [0, 0]
