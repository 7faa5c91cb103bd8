from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db import IntegrityError, transaction

from tests.support.club import (
    called,
    chat_of,
    deal_at,
    fresh,
    member,
    members,
    pass_time,
    play_out,
    players_of,
    run_jobs,
    scheduled,
    started,
    together,
)
from tournaments.audit.models import Action
from tournaments.club import clock
from tournaments.events import formats
from tournaments.events.entries import joining
from tournaments.events.models import Match, MatchState, Result, Source, TournamentState
from tournaments.events.pages.record import tournament_record
from tournaments.events.results import reports, storing
from tournaments.events.results.deciding import decide
from tournaments.events.results.outcome import Outcome
from tournaments.events.rounds import progress
from tournaments.events.scheduling import planning
from tournaments.tables import signals
from tournaments.tables.playing import play
from tournaments.tables.tasks import enforce_boot_timers


def endings(tournament):
    return [match["ended"] for match in tournament_record(fresh(tournament))["matches"]]


def finish(time, match):
    winner, nonwinner = play_out(time, match)
    reports.report(match.pk, nonwinner)
    return winner


def test_five_players_go_from_byes_to_a_champion(time, rig, signed_in):
    players = members(5)
    tournament = started(players)
    assert [(match.round, match.first.seed, match.second.seed) for match in called(tournament)] == [
        (1, 4, 5),
        (2, 2, 3),
    ]
    while matches := called(tournament):
        champion = finish(time, matches[0])
    assert endings(tournament) == ["bye"] * 3 + ["played"] * 4
    assert (fresh(tournament).state, fresh(tournament).champion) == (
        TournamentState.FINISHED,
        champion,
    )
    assert chat_of(champion)[-1] == f"Champion: {champion} wins Test Night!"
    assert (
        f"{champion} is the champion" in signed_in(champion).get(tournament.get_absolute_url()).text
    )


def test_a_no_show_loses_at_once_is_withdrawn_and_the_other_is_not_flagged(time, mae, otis):
    tournament = started([mae, otis])
    play.sit_down(called(tournament)[0].table_id, mae)
    pass_time(time, 600, [mae])
    assert (endings(tournament), fresh(tournament).champion) == (["no-show"], mae)
    assert [entry.player for entry in tournament.entries.filter(withdrawn=True)] == [otis]


def test_a_double_forfeit_gives_the_other_finalist_a_walkover(time, rig):
    tournament = started(members(4))
    winner = finish(time, called(tournament)[0])
    pass_time(time, 600)
    assert endings(tournament) == ["played", "double-forfeit", "walkover"]
    assert fresh(tournament).champion == winner


def test_if_both_finalists_forfeit_there_is_no_champion(time, rig, mae, signed_in):
    tournament = started(members(4))
    finalists = {finish(time, match).name for match in called(tournament)}
    pass_time(time, 600)
    record = tournament_record(fresh(tournament))
    assert (record["champion"], set(record["standings"][:2])) == (None, finalists)
    assert "there is no champion" in signed_in(mae).get(tournament.get_absolute_url()).text


def test_conceding_before_the_opponents_first_turn_marks_nobody_absent(time, rig):
    tournament = started(members(4))
    match = called(tournament)[0]
    conceder, other = players_of(match)
    play.concede(deal_at(time, match.table).pk, conceder, confirmed=True)
    pass_time(time, 600)
    assert (match.results.get().winner.player, match.results.get().ending) == (other, "conceded")
    assert not tournament.entries.get(player=other).withdrawn
    assert not Action.objects.filter(subject=f"events.match:{match.pk}").exists()


def test_withdrawing_concedes_the_match_in_hand(time, mae, otis):
    tournament = started([mae, otis])
    joining.withdraw(tournament.pk, mae)
    assert (endings(tournament), fresh(tournament).champion) == (["conceded"], otis)
    assert chat_of(mae)[-1].startswith("Champion")
    assert sum(line.startswith("Champion") for line in chat_of(mae)) == 1


def test_a_withdrawn_players_later_match_is_a_walkover_and_the_earlier_win_stands(time, rig):
    tournament = started(members(4))
    one, two = called(tournament)
    leaver = finish(time, one)
    joining.withdraw(tournament.pk, leaver)
    assert finish(time, two) == fresh(tournament).champion
    assert endings(tournament) == ["played", "played", "walkover"]


def test_a_player_in_two_tournaments_is_called_to_one_table_at_a_time(time, rig, mae, otis):
    both = scheduled([mae, otis]), scheduled([mae, member("Third")], name="Other")
    together(*(lambda each=each: planning.start_if_due(each.pk) for each in both))
    (match,) = called(both[0]) + called(both[1])
    finish(time, match)
    run_jobs()
    (later,) = called(both[0]) + called(both[1])
    assert later.tournament != match.tournament


def test_a_far_off_timer_delivered_three_times_forfeits_once(time, mae, otis):
    tournament = started([mae, otis], boot_minutes=120)
    play.sit_down(called(tournament)[0].table_id, mae)
    time.advance(2 * 60 * 60)
    together(enforce_boot_timers.run, enforce_boot_timers.run)
    enforce_boot_timers.run()
    assert (Result.objects.count(), Action.objects.filter(verb="no-show").count()) == (1, 1)
    assert [line.split(":")[0] for line in chat_of(mae)] == [
        "Starting",
        "Match called",
        "Result",
        "Champion",
    ]


def test_a_sweep_picks_up_an_ending_whose_signal_a_crash_dropped(time, rig, mae, otis, monkeypatch):
    (match,) = called(started([mae, otis]))
    monkeypatch.setattr(signals.match_ended, "send_robust", lambda *sender, **signal: None)
    play_out(time, match)
    assert fresh(match).state == MatchState.CALLED
    pass_time(time, 70)
    assert match.results.get().source == Source.COLLECTED


def test_ten_minutes_last_600_seconds_when_the_clocks_go_back(time, mae, otis):
    time.advance((datetime(2027, 11, 7, 5, 55, tzinfo=UTC) - clock.wall()).total_seconds())
    tournament = scheduled([mae, otis], starts_at=clock.wall() + timedelta(seconds=10))
    pass_time(time, 609)
    assert len(called(tournament)) == 1
    pass_time(time, 1)
    assert endings(tournament) == ["double-forfeit"]


def test_the_database_allows_one_standing_result_and_keeps_superseded_ones(time, rig, mae, otis):
    (match,) = called(started([mae, otis]))
    finish(time, match)
    correction = {"winner": match.second, "ending": "played", "source": Source.RULED}
    with pytest.raises(IntegrityError):
        match.results.create(**correction)
    match.results.update(superseded_at=clock.wall())
    match.results.create(**correction)
    assert match.results.count() == 2


@pytest.mark.parametrize("count", [2, 3, 6, 9, 13])
def test_an_event_always_ends_whoever_stays_away_or_leaves(time, count):
    chance, players = Random(count), members(count)
    tournament = started(players, boot_minutes=1)
    for _ in range(count + 4):
        seated = [player for match in called(tournament) for player in players_of(match)]
        assert len(seated) == len(set(seated))
        for match in called(tournament):
            if chance.random() < 0.7:
                play.sit_down(match.table_id, match.first.player)
        leaver = chance.choice(players)
        if joining.is_still_in(fresh(tournament), leaver):
            joining.withdraw(tournament.pk, leaver)
        pass_time(time, 60)
    assert fresh(tournament).state == TournamentState.FINISHED
    assert Result.objects.count() == Match.objects.count()
    assert len(set(tournament_record(fresh(tournament))["standings"])) == count


@pytest.mark.parametrize("count", [2, 5, 11])
@pytest.mark.parametrize("format_name", formats.NAMES)
def test_a_results_short_cut_leaves_nothing_for_a_full_advance(event, format_name, count):
    chance = Random(f"{format_name} {count}")
    count = min(count, 6) if format_name == "round-robin" else count
    night = event([f"P{number}" for number in range(count)], format_name, third_place=True)
    rows = night.matches.values_list("number", "first", "second", "state")
    while matches := called(night.pk):
        match = chance.choice(matches)
        winner, nonwinner = chance.sample(match.entries, 2)
        with transaction.atomic():
            if chance.random() < 0.15:
                storing.withdraw_absent(match, nonwinner)
            outcome = Outcome(winner if chance.random() < 0.9 else None)
            decide(match, outcome, Source.COLLECTED)
            after_the_short_cut = list(rows.all())
            progress.advance(night.tournament)
        assert list(rows.all()) == after_the_short_cut
    assert night.tournament.state == "finished"
