from datetime import timedelta

import pytest
from django.urls import reverse

from gin import Refusal
from tests.support.club import GIN, called_table, deal_at, fresh, moves, pass_time, ruleset_data
from tests.support.pages import cards_named, table_html, table_words, words_in
from tournaments.club import clock
from tournaments.replays import secrecy
from tournaments.tables import signals
from tournaments.tables.models import Ending, Table
from tournaments.tables.playing import play
from tournaments.tables.playing.changes import settle_clocks
from tournaments.tables.staff import directing

MINUTE = timedelta(minutes=1)


@pytest.fixture
def progress():
    """Counts the signals since it was last asked."""
    heard = []

    def hear(table_id, **signal):
        heard.append(table_id)

    def count():
        total = len(heard)
        heard.clear()
        return total

    signals.table_progressed.connect(hear)
    yield count
    signals.table_progressed.disconnect(hear)


def test_a_cancelled_timer_does_nothing_after_the_td_extended_the_turn(time, table, mae, otis):
    assert directing.add_time(table.pk, MINUTE) == "for this turn"
    version = fresh(table).version
    pass_time(time, 45, [mae, otis], jobs=False)
    settle_clocks(table.pk)
    assert (fresh(table).version, table.seats.first().extension_used) == (version, False)
    assert 'data-span="105"' in table_html(table, 0)
    pass_time(time, 60, [mae, otis])
    assert fresh(table).on_extension


def test_a_cancelled_timer_does_nothing_after_the_td_extended_the_time_to_sit(time, mae, otis):
    table = called_table(mae, otis)
    assert directing.add_time(table.pk, MINUTE) == "to sit down"
    version = fresh(table).version
    time.advance(600)
    settle_clocks(table.pk)
    assert fresh(table).version == version
    assert 'data-span="660"' in table_html(table, 0)
    pass_time(time, 60)
    assert fresh(table).ending == Ending.DOUBLE_FORFEIT


def test_time_added_during_a_boot_goes_to_whoever_is_away(time, table, otis):
    pass_time(time, 590, [otis])
    assert directing.add_time(table.pk, MINUTE) == "to come back"
    pass_time(time, 69, [otis])
    assert (fresh(table).ending, table.seats.last().extra_away) == ("", timedelta())
    pass_time(time, 1, [otis])
    assert fresh(table).ending == Ending.BOOTS


def test_time_added_in_a_pause_is_there_after_it(table):
    directing.pause(table.pk)
    directing.add_time(table.pk, MINUTE)
    directing.resume(table.pk)
    assert fresh(table).deadline == table.deadline + MINUTE


def test_time_is_added_only_to_a_clock_that_threatens_someone(table, mae):
    with pytest.raises(Refusal, match="more than nothing"):
        directing.add_time(table.pk, -MINUTE)
    moves(table, mae, *GIN)
    with pytest.raises(Refusal, match="No clock"):
        directing.add_time(table.pk, MINUTE)


def test_a_players_own_turn_timer_begins_with_their_next_turn(time, rig, mae, otis):
    terms = Table(ruleset_data=ruleset_data())
    table = deal_at(time, play.open_table(terms, "Test", mae, otis, turn_seconds=(None, 90)))
    directing.set_turn_seconds(table.pk, 0, 120)
    assert fresh(table).deadline - clock.now() == timedelta(seconds=45)
    assert moves(table, mae, "pass").span.seconds == 90
    directing.set_turn_seconds(table.pk, 1, None)
    moves(table, otis, "pass")
    assert 'data-span="120"' in table_html(table, 1)
    assert moves(table, mae, "draw", "discard Qh").span.seconds == 45


@pytest.mark.parametrize(("seat", "seconds"), [(0, 44), (0, 601), (2, 60), (-1, 60)])
def test_an_impossible_turn_timer_is_refused(table, seat, seconds):
    with pytest.raises(Refusal):
        directing.set_turn_seconds(table.pk, seat, seconds)


@pytest.mark.parametrize(
    ("winner", "ending", "words", "label"),
    [
        (0, Ending.FORFEIT, "Staff gave a forfeit against Otis.", "Forfeit, by the TD"),
        (1, Ending.DQ, "The TD disqualified you.", "DQ, by the TD"),
        (0, Ending.CONCEDED, "The TD recorded that Otis conceded.", "Conceded, by the TD"),
        (1, Ending.PLAYED, "The TD entered the result.", "Result entered by the TD"),
        (None, Ending.VOID, "The TD stopped the table, so nobody wins", "Void, by the TD"),
        (None, Ending.DOUBLE_FORFEIT, "The TD forfeited both", "Double forfeit, by the TD"),
    ],
)
def test_a_stopped_table_says_so_and_its_hand_stays_secret(
    table, mae, signed_in, winner, ending, words, label
):
    directing.pause(table.pk)
    directing.stop(table.pk, winner, ending)
    table, client = fresh(table), signed_in(mae)
    assert (table.winner, table.ending, table.is_held) == (winner, ending, False)
    assert words in table_words(table, 0)
    assert words in words_in(client.get(reverse("score-sheet", args=[table.pk])).text)
    assert label in words_in(client.get(reverse("my-matches")).text)
    assert not any(cards_named(table_html(table, seat)) for seat in (0, 1, None))
    assert client.get(reverse("replay", args=[table.pk, 1])).status_code == 403
    assert not secrecy.may_unseal(table.hands.get())


@pytest.mark.parametrize(
    ("winner", "ending"), [(0, Ending.VOID), (None, Ending.FORFEIT), (2, Ending.FORFEIT)]
)
def test_a_winner_that_does_not_fit_the_ending_is_refused(table, winner, ending):
    with pytest.raises(Refusal):
        directing.stop(table.pk, winner, ending)
    assert not fresh(table).is_over


def test_a_finished_table_takes_no_direction(table):
    directing.stop(table.pk, None, Ending.VOID)
    for direct, *given in [
        (directing.pause,),
        (directing.resume,),
        (directing.add_time, MINUTE),
        (directing.extend_limit, MINUTE),
        (directing.set_turn_seconds, 0, 60),
        (directing.stop, 0, Ending.FORFEIT),
    ]:
        with pytest.raises(play.Stale):
            direct(table.pk, *given)


def test_later_apps_hear_of_the_clocks_but_not_of_ordinary_moves(time, table, mae, otis, progress):
    both = [mae, otis]
    moves(table, mae, "take", "discard Qh")
    assert progress() == 0
    steps = {
        "pause": lambda: directing.pause(table.pk),
        "resume": lambda: directing.resume(table.pk),
        "Call TD": lambda: play.call_td(table.pk, mae, confirmed=True),
        "its end": lambda: pass_time(time, 180, both),
        "extension": lambda: pass_time(time, 45, both),
        "the turn's end": lambda: moves(table, otis, "draw", "discard As"),
        "boot": lambda: pass_time(time, 40, [mae]),
        "return": lambda: pass_time(time, 1, both),
    }
    for name, step in steps.items():
        step()
        assert progress() == 1, name
