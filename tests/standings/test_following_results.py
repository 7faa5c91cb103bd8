import random
from datetime import timedelta

import pytest

from gin import Refusal
from tests.support.cases import SETS_ONLY, disqualified, rule
from tests.support.club import called, member, pass_time, play_out, started, together
from tests.support.event import named
from tests.support.standings import (
    challenge_won,
    everything,
    from_nothing,
    ladder,
    points,
    ratings,
)
from tournaments.club import clock
from tournaments.events.entries import by_staff, joining
from tournaments.events.models import MatchState, Tournament
from tournaments.events.results import corrections, reports
from tournaments.events.results.outcome import Outcome
from tournaments.events.scheduling import planning
from tournaments.players.models import Player
from tournaments.players.signals import records_changed
from tournaments.standings import challenges, rankings, skill
from tournaments.standings.models import Books, Meeting, Season
from tournaments.standings.upkeep import backlog, ladder_order, lease
from tournaments.tables.models import Ending

A_WEEK = 7 * 24 * 3600


def test_a_rating_starts_at_1500_or_at_the_imported_one(event):
    member("C", rating=1800)
    assert ratings() == {"C": 1800}
    event("AB").play("AB")
    assert ratings() == {"C": 1800, "A": 1530, "B": 1470}
    event("CD").play("DC")
    assert ratings() == {"C": 1753, "D": 1547, "A": 1530, "B": 1470}


def test_byes_and_no_shows_do_not_count(event):
    night = event("ABC")
    night.beats("B", "C", ending=Ending.NO_SHOW)
    assert (ratings(), ladder()) == ({}, "")
    night.play("BA")
    assert (ratings(), ladder()) == ({"B": 1530, "A": 1470}, "B")


def test_a_match_against_a_house_player_does_not_count(time, mae, tess):
    (match,) = called(started([mae], house=1))
    corrections.set_result(match.pk, tess, Outcome(match.entry_of(mae)), "I saw it")
    assert (ratings(), ladder(), points(), rankings.titles()) == ({}, "", {}, {})


def test_a_result_counts_once_it_can_no_longer_be_undone(time, event):
    match = event("AB").match("A", "B")
    reports.report(match.pk, named("B"), match.first)
    assert ratings() == {}
    pass_time(time, 120)
    assert ladder() == "A"


def test_a_dq_counts_once_upheld_and_not_when_its_match_is_to_be_replayed(
    time, rig, event, tess, ada
):
    match = event("AB", **SETS_ONLY).match("A", "B")
    case = disqualified(time, match)
    assert ratings() == {}
    rule(case, tess, "uphold")
    assert (ratings(), ladder(), points()) == ({"B": 1530, "A": 1470}, "B", {"B": 10, "A": 6})
    corrections.set_result(match.pk, ada, None, "The warning was not shown")
    assert (ratings(), ladder(), points(), rankings.titles()) == ({}, "", {}, {})


def test_correcting_an_old_result_mends_all_that_followed_and_keeps_its_place(time, event):
    first = event("AB")
    first.play("AB")
    for pair in ("CA", "BC"):
        time.advance(A_WEEK)
        event(pair).play(pair)
    before = ratings(), ladder(), points()
    first.play("BA")
    assert (ladder(), points()) == ("BC", {"B": 20, "C": 16, "A": 12})
    skills = dict.fromkeys("ABC", skill.starting(None))
    for won, lost in ("BA", "CA", "BC"):
        skills[won], skills[lost] = skill.after_a_match(skills[won], skills[lost])
    assert ratings() == {name: round(each.mu) for name, each in skills.items()} != before[0]
    first.play("AB")
    assert (ratings(), ladder(), points()) == before


def test_a_new_result_rates_one_match_and_leaves_the_rest_alone(time, event, monkeypatch):
    event("ABCDEFGH").favourites_win()
    ratings()
    time.advance(60)
    rated, rate = [], skill.after_a_match
    monkeypatch.setattr(skill, "after_a_match", lambda *pair: rated.append(pair) or rate(*pair))
    challenge_won("H", "A")
    assert "H" in ladder()
    assert len(rated) == 1


def test_a_starting_rating_typed_later_is_worked_through_their_results(time, event, tess):
    night = event("AB")
    night.play("AB")
    ratings()
    by_staff.rate(night.entry("B"), tess, 1800)
    assert ratings() == {"B": 1753, "A": 1547}


def test_seeding_by_rating_uses_the_earned_one(event):
    member("A", rating=1510)
    event("BC").play("CB")
    ratings()
    night = event("ABC", seeding="rating")
    assert [str(entry) for entry in night.tournament.entries.all()] == ["C", "A", "B"]


def test_a_cancelled_tournament_keeps_its_matches_and_gives_no_points(event, tess):
    night = event("ABCD")
    night.play("AD")
    planning.call_off(night.tournament, tess, "Power cut")
    assert (ladder(), points()) == ("A", {})


def test_someone_who_leaves_gives_up_their_rung_but_their_results_still_count(time, event):
    for pair in ("AZ", "BZ", "CZ", "DZ", "EZ"):
        challenge_won(*pair)
        time.advance(60)
    before = ratings()
    Player.objects.filter(name="B").update(left_at=clock.wall(), is_active=False)
    records_changed.send(Player, player_ids=[named("B").pk])
    assert (ladder(), ratings()) == ("ACDE", {name: before[name] for name in "ACDEZ"})
    time.advance(60)
    challenge_won("E", "A")
    assert ladder() == "AECD"
    assert everything() == from_nothing()


def test_a_club_from_before_standings_gets_them_from_its_results(time, rig, mae, otis):
    (match,) = called(started([mae, otis], seeding="hand"))
    play_out(time, match)
    pass_time(time, 70)
    expected = everything()
    Tournament.objects.update(podium=None)
    assert from_nothing() == expected
    assert points() == {"Mae": 10, "Otis": 6}


@pytest.mark.parametrize("seed", range(3))
def test_any_history_comes_out_the_same_step_by_step_as_from_nothing(
    time, event, tess, seed, monkeypatch
):
    monkeypatch.setattr(lease, "ROWS_AT_A_TIME", 2)
    chance, nights, played = random.Random(seed), [], []
    for _ in range(30):
        time.advance(chance.choice([0, 1, 3600, A_WEEK]))
        on = [match for night in nights for match in called(night.pk)]
        done = [match for night in nights for match in night.matches.filter(state=MatchState.DONE)]
        what = chance.random()
        if what < 0.15:
            played.append(challenge_won(*chance.sample("ABCDEFG", 2)))
        elif what < 0.25 and played:
            again = chance.choice(played)
            challenges.rule(again.pk, tess, chance.choice([*again.players, None]), None, "Asked")
        elif on or (done and what < 0.6):
            match = chance.choice(done if done and (what < 0.45 or not on) else on)
            ending = chance.choice([Ending.PLAYED, Ending.PLAYED, Ending.NO_SHOW])
            outcome = Outcome(chance.choice(match.entries), ending) if match.entries else None
            try:
                corrections.set_result(match.pk, tess, outcome, "Checked", void=range(10_000))
            except Refusal:
                assert len(match.entries) < 2
        else:
            names = chance.sample("ABCDEFG", chance.randint(2, 4))
            nights.append(event(names, chance.choice(["single-elimination", "round-robin"])))
        if chance.random() < 0.7:
            backlog.catch_up()
    assert len(ladder()) > 2
    assert everything() == from_nothing()


def test_a_round_that_is_cut_off_is_finished_by_the_next(time, event, monkeypatch):
    event("ABCD").favourites_win()
    with monkeypatch.context() as patch:
        patch.setattr(ladder_order, "replay", lambda *given: 1 / 0)
        patch.setattr(lease.Lease, "__exit__", lambda *given: None)
        with pytest.raises(ZeroDivisionError):
            backlog.catch_up()
    assert ladder() == ""
    time.advance(lease.LEASE_LASTS.total_seconds())
    assert ladder() == "AB"
    assert not backlog.is_behind()


def test_a_keeper_that_has_been_replaced_writes_nothing(time):
    with lease.Lease() as stalled:
        time.advance((lease.LEASE_LASTS + timedelta(seconds=1)).total_seconds())
        with lease.Lease(), pytest.raises(lease.LeaseNotHeld), stalled.writing():
            Books.objects.update(ladder=[1])
    assert Books.objects.get().ladder == []


def test_two_workers_at_once_count_each_result_once(event):
    event("ABCDEFGH").favourites_win()
    assert together(backlog.catch_up, backlog.catch_up) == [None, None]
    assert everything() == from_nothing()
    assert Season.objects.count() == 1


def test_a_walkover_goes_with_the_place_when_a_player_is_replaced(event, tess):
    night = event("ABC", "round-robin")
    opening, next_one = (night.matches.exclude(second=None).get(round=n) for n in (1, 2))
    (leaver,) = set(opening.entries) & set(next_one.entries)
    joining.withdraw(night.pk, leaver.player)
    everything()
    by_staff.replace(next_one.opponent_of(leaver), tess, "Z")
    backlog.catch_up()
    assert Meeting.objects.get(ending=Ending.WALKOVER).winner.name == "Z"
    assert everything() == from_nothing()
