from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from gin import Refusal
from tests.support.club import GIN, called_table, deal_at, fresh, moves, pass_time, ruleset_data
from tests.support.pages import table_html, table_words, words_in
from tournaments.club import clock
from tournaments.tables.clocks import time_limit
from tournaments.tables.models import Ending, Table, TableState
from tournaments.tables.playing import history, play
from tournaments.tables.playing.changes import settle_clocks
from tournaments.tables.playing.loading import snapshot
from tournaments.tables.staff import directing

MINUTE = timedelta(minutes=1)


@pytest.fixture
def called(time, rig, mae, otis):
    """Garden Gin with a limit of one minute, and no turn timer to get in its way."""
    terms = Table(ruleset_data=ruleset_data(), turn_seconds=None)
    return play.open_table(terms, "Test", mae, otis, time_limit=MINUTE)


@pytest.fixture
def table(time, called):
    table = deal_at(time, called)
    # The rigged deal ignores who was drawn to deal first, and only the remembered sheet knows that.
    history.forget()
    return table


def outcome(table):
    return fresh(table).ending, fresh(table).winner


def play_a_dead_hand(table, *players):
    for player in players:
        moves(table, player, "pass")
    while (hand := snapshot(table.pk).hand).result is None:
        moves(table, players[hand.turn], "draw", f"discard {hand.stock[0].code}", confirmed=True)


def rebuilt(table):
    history.forget()
    return snapshot(table.pk).position


def test_the_limit_runs_from_the_first_deal(time, called):
    pass_time(time, 90)
    assert fresh(called).ends_at is None
    directing.extend_limit(called.pk, MINUTE)
    assert deal_at(time, called).ends_at == clock.now() + 2 * MINUTE


def test_the_hand_in_play_is_finished_and_then_the_leader_wins(time, table, mae, otis):
    for seat in (0, 1, None):
        assert f'data-until="{table.ends_at.timestamp():.2f}"' in table_html(table, seat)
    pass_time(time, 60, [mae, otis])
    assert all("last hand" in table_words(table, seat) for seat in (0, 1, None))
    assert not time_limit.due(clock.now()).exists()
    moves(table, mae, *GIN)
    assert outcome(table) == (Ending.TIME_LIMIT, 0)
    assert snapshot(table.pk).position == rebuilt(table)
    assert rebuilt(table).sheet.winner == 0


@pytest.mark.parametrize("jobs", [True, False])
def test_a_limit_that_passes_in_a_showdown_deals_no_new_hand(time, table, mae, otis, jobs):
    pass_time(time, 50, [mae, otis])
    version = moves(table, mae, *GIN).version
    play.next_hand(table.pk, otis, version)
    pass_time(time, 10, [mae, otis], jobs)
    with pytest.raises(play.Stale):
        play.next_hand(table.pk, mae, version)
    assert (outcome(table), table.hands.count()) == ((Ending.TIME_LIMIT, 0), 1)


def test_reaching_the_target_in_the_last_hand_is_an_ordinary_win(time, table, mae, otis):
    moves(table, mae, *GIN)
    pass_time(time, 60, [mae, otis])
    moves(table, mae, *GIN)
    assert outcome(table) == (Ending.PLAYED, 0)


def test_a_level_match_goes_to_plain_hands_and_history_agrees(time, table, mae, otis, signed_in):
    pass_time(time, 60, [mae, otis])
    for _ in range(2):
        play_a_dead_hand(table, mae, otis)
        assert "tie-break next" in table_words(table, 0)
        pass_time(time, 20, [mae, otis])
        assert snapshot(table.pk).position == rebuilt(table)
        assert "Level at the time limit" in table_words(table, 1)
    with pytest.raises(Refusal, match="tie-break has begun"):
        directing.extend_limit(table.pk, MINUTE)
    moves(table, mae, "take", "knock 5s")
    assert outcome(table) == (Ending.TIME_LIMIT, 0)
    assert snapshot(table.pk).position == rebuilt(table)

    hands = list(history.every_hand(fresh(table)))
    assert [hand.rules.options.no_knock for hand in hands] == [True, False, False]
    assert [hand.result for hand in hands] == [row.result for row in table.hands.all()]
    client = signed_in(mae)
    sheet = words_in(client.get(reverse("score-sheet", args=[table.pk])).text)
    assert "You knocked (tie-break)" in sheet
    assert "Time limit 1 minute" in sheet
    replay = client.get(reverse("replay", args=[table.pk, 3]), {"step": 2})
    assert "You knocked" in words_in(replay.text)


def test_the_limit_stands_still_in_a_pause(time, table, mae, otis):
    pass_time(time, 15, [mae, otis])
    directing.pause(table.pk)
    pass_time(time, 100, [mae, otis])
    assert "0:45 left to play" in table_words(table, 0)
    assert not time_limit.due(clock.now()).exists()
    directing.resume(table.pk)
    assert fresh(table).ends_at - clock.now() == timedelta(seconds=45)


def test_a_limit_extended_after_it_passed_runs_again_from_now(time, table, mae, otis):
    pass_time(time, 200, [mae, otis])
    directing.extend_limit(table.pk, MINUTE)
    assert fresh(table).ends_at == clock.now() + MINUTE
    assert moves(table, mae, *GIN).state == TableState.SHOWDOWN


def test_a_limit_extended_before_the_tie_breaks_deal_keeps_the_theme(time, table, mae, otis):
    pass_time(time, 60, [mae, otis])
    play_a_dead_hand(table, mae, otis)
    directing.extend_limit(table.pk, MINUTE)
    pass_time(time, 20, [mae, otis])
    assert (rebuilt(table).hand_number, rebuilt(table).sheet.tie_break) == (2, False)


def test_a_match_with_no_limit_has_none_to_extend(time, mae, otis):
    table = play.open_table(Table(ruleset_data=ruleset_data()), "Test", mae, otis)
    with pytest.raises(Refusal, match="no time limit"):
        directing.extend_limit(table.pk, MINUTE)


def test_a_limit_costs_an_ordinary_move_no_query(time, table, mae, otis):
    def queries(table):
        with CaptureQueriesContext(connection) as made:
            moves(table, mae, "take", "discard Qh")
        return len(made)

    settle_clocks(table.pk)
    with_a_limit = queries(table)
    assert with_a_limit <= queries(deal_at(time, called_table(mae, otis, turn_seconds=None)))
