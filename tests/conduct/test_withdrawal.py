from datetime import timedelta

import pytest

from gin import Refusal
from tests.support.club import (
    called,
    casual_table,
    casual_terms,
    deal_at,
    fresh,
    member,
    run_jobs,
    scheduled,
    started,
    together,
)
from tests.support.event import named
from tournaments.audit.models import Action
from tournaments.casual import invitations
from tournaments.casual.models import Invitation
from tournaments.club import clock
from tournaments.conduct import sanctions, withdrawal
from tournaments.conduct.models import Penalty
from tournaments.events.entries import by_staff, joining, removing
from tournaments.events.models import Source

DAY = timedelta(days=1)


def ban(admin, player):
    return sanctions.give(admin, player, Penalty.BAN, "Cheating")


def test_their_match_is_forfeited_and_the_event_goes_on(event, ada):
    night = event("ABCD")
    ban(ada, named("A"))
    night.play("BC", "DB")
    assert night.champion == "D"
    assert night.match("A", "D").results.get().ending == "forfeit"


def test_a_swiss_pairs_them_no_more_and_no_td_can_let_them_back(event, tess, ada):
    night = event("ABCDEF", "swiss")
    ban(ada, named("A"))
    night.favourites_win(rounds=1)
    assert night.calls
    assert "A" not in "".join(night.calls)
    with pytest.raises(Refusal, match="cannot play at the club"):
        removing.let_back(night.entry("A"), tess)


def test_their_place_goes_to_the_waiting_list_and_they_may_join_afterwards(
    time, mae, otis, tess, ada
):
    night = scheduled([mae, ada, otis], cap=2, starts_at=clock.wall() + 2 * DAY)
    sanctions.give(ada, mae, Penalty.SUSPENSION, "Cheating", DAY)
    assert list(night.entries.values_list("player__name", "waiting")) == [
        ("Ada", False),
        ("Otis", False),
    ]
    with pytest.raises(Refusal, match="Suspended or banned: Mae"):
        by_staff.add(night.pk, tess, ["Mae"])
    time.advance(DAY.total_seconds())
    assert joining.register(night.pk, mae).waiting


def test_an_admin_who_bans_their_own_opponent_makes_no_ruling_and_is_marked(time, rig, mae, ada):
    night = started([ada, mae])
    (match,) = called(night)
    deal_at(time, match.table)
    ban(ada, mae)
    result = match.results.get()
    assert (fresh(night).champion, result.source, result.said_by) == (ada, Source.AUTOMATIC, None)
    assert fresh(match.table).is_over
    assert "they banned their opponent" in fresh(match).note_for_td
    assert "a player in this event" in Action.objects.get(verb="removed").detail


def test_casual_games_and_invitations_end(time, rig, mae, otis, tess, ada):
    invitations.invite(tess, mae, casual_terms())
    table = casual_table(time, mae, otis)
    ban(ada, mae)
    assert (fresh(table).winner, Invitation.objects.count()) == (1, 0)
    with pytest.raises(Refusal, match="cannot play at the club"):
        invitations.rematch(fresh(table), otis)


def test_a_job_finishes_what_a_crash_left_undone(event, ada, monkeypatch):
    night = event("AB")
    with monkeypatch.context() as crash:
        crash.setattr(withdrawal, "withdraw", lambda sanction_id: None)
        ban(ada, named("A"))
    run_jobs()
    assert night.champion == "B"
    assert not withdrawal.unfinished().exists()


def test_both_players_of_a_match_banned_at_once_leave_it_one_result(event, ada):
    night, bob = event("ABCD"), member("Bob", role="admin")
    a, d = named("A"), named("D")
    assert together(lambda: ban(ada, a), lambda: ban(bob, d)) == [None, None]
    night.play("BC")
    assert night.champion == "B"
