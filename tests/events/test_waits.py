"""Each wait is a setting of the tournament. The other tests have them at their defaults."""

from datetime import timedelta

import pytest

from tests.support.cases import SETS_ONLY, disqualified
from tests.support.club import called, fresh
from tests.support.forms import SCHEDULE
from tournaments.club import clock
from tournaments.events.models import Tournament
from tournaments.events.results import reports
from tournaments.reviews import statements
from tournaments.tables.playing import play


def minutes_until(deadline):
    return (deadline - clock.now()) / timedelta(minutes=1)


def test_the_form_sets_them_and_keeps_the_default_for_any_left_empty(tess, signed_in):
    signed_in(tess).post("/tournaments/new/", SCHEDULE | {"appeal_minutes": 7, "undo_minutes": ""})
    night = Tournament.objects.get()
    assert (night.appeal_minutes, night.undo_minutes, night.call_td_minutes) == (7, 2, 3)


def test_call_td_the_appeal_and_the_ruling_wait_as_long_as_the_td_chose(time, rig, event):
    night = event("ABCD", **SETS_ONLY, call_td_minutes=1, appeal_minutes=7, ruling_minutes=25)
    match, other = called(night.pk)
    with pytest.raises(play.Question, match=r"up to 1 minute\."):
        play.call_td(other.table_id, other.first.player)
    play.call_td(other.table_id, other.first.player, confirmed=True)
    assert minutes_until(fresh(other.table).called_td_until) == 1
    case = disqualified(time, match)
    assert minutes_until(fresh(match).held_until) == 7
    statements.appeal(case.pk, match.first.player, "")
    assert minutes_until(fresh(match).held_until) == 25


def test_so_do_reports_from_elsewhere(event):
    night = event("ABCD", undo_minutes=4, confirm_minutes=1, chase_minutes=90)
    conceded, claimed = called(night.pk)
    assert minutes_until(conceded.remind_at) == 90
    reports.report(conceded.pk, conceded.second.player, conceded.first)
    reports.report(claimed.pk, claimed.first.player, claimed.first)
    deadlines = fresh(conceded).collect_at, fresh(claimed).remind_at, fresh(claimed).collect_at
    assert list(map(minutes_until, deadlines)) == [4, 0.5, 1]
