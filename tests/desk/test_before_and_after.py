from datetime import timedelta

from tests.support.club import scheduled
from tests.support.pages import words_in
from tournaments.audit.models import Action
from tournaments.club import clock
from tournaments.events.entries import by_staff
from tournaments.events.rounds import match_steps, running, swaps
from tournaments.events.scheduling import planning


def latest():
    return Action.objects.values_list("before", "after").latest("pk")


def test_an_edit_names_only_what_it_changed(mae, tess):
    night = scheduled([mae], starts_at=clock.wall() + timedelta(hours=1))
    planning.change(night.pk, tess, {"name": night.name, "cap": 8}, 0, "swiss")
    assert latest() == ("cap: none; format: single elimination", "cap: 8; format: Swiss")
    planning.delay(night.pk, tess, 10)
    assert latest() == ("Starts Fri 8 Jan 2027, 1:00 pm EST", "Starts Fri 8 Jan 2027, 1:10 pm EST")
    by_staff.rate(night.entries.get(), tess, 1500)
    assert latest() == ("no rating", "1500")


def test_a_step_says_what_it_did_to_the_table(event, tess):
    match = event("AB", venue="upcard").match("A", "B")
    match_steps.act(match.pk, tess, "add-five-minutes")
    assert latest() == ("10 min to sit down", "15 min to sit down")
    match_steps.act(match.pk, tess, "pause")
    assert latest() == ("Not paused", "Paused")


def test_the_desks_log_shows_the_pairings_that_a_swap_changed(event, tess, signed_in):
    night = event("ABCD")
    swaps.swap(night.pk, tess, night.entry("C"), night.entry("D"))
    running.pause(night.pk, tess)
    page = words_in(signed_in(tess).get(f"/desk/{night.pk}/log/").text)
    assert "Before A v D; B v C After A v C; B v D" in page
    assert "Before Under way After Paused" in page
