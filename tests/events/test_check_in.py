from datetime import timedelta

import pytest

from gin import Refusal
from tests.support.club import chat_of, fresh, members, pass_time, scheduled, together
from tournaments.club import clock
from tournaments.events.entries import by_staff, check_in, joining
from tournaments.events.scheduling import planning
from tournaments.lobby.page import LobbyPage


def in_an_hour(players, **fields):
    starts_at = clock.wall() + timedelta(hours=1)
    return scheduled(players, starts_at=starts_at, **{"check_in_minutes": 30} | fields)


def wait(time, minutes):
    time.advance(60 * minutes - 1)
    pass_time(time, 1)


def field(tournament, **which):
    return {entry.player for entry in tournament.entries.filter(**which)}


def test_joining_pressing_chatting_or_a_tick_checks_in_and_the_rest_are_dropped(
    time, tess, signed_in
):
    presser, talker, ticked, early_talker, joiner = members(5)
    tournament = in_an_hour([presser, talker, ticked, early_talker])
    LobbyPage(early_talker).act({"action": "say", "text": "See you at eight"})
    with pytest.raises(Refusal, match="not open"):
        check_in.check_in(tournament.pk, presser)
    wait(time, 30)
    assert "Please check in" in signed_in(presser).get("/tournaments/").text
    signed_in(presser).post(f"/tournaments/{tournament.pk}/check-in/")
    assert "Please check in" not in signed_in(presser).get("/tournaments/").text
    LobbyPage(talker).act({"action": "say", "text": "Evening all"})
    by_staff.tick(tournament.entries.get(player=ticked), tess, present=True)
    joining.register(tournament.pk, joiner)
    wait(time, 30)
    assert field(tournament, seed__lte=4) == field(tournament) == {presser, talker, ticked, joiner}
    assert any("You had not checked in" in line for line in chat_of(early_talker))
    assert sum(line.startswith("Check-in is open") for line in chat_of(tess)) == 1


@pytest.mark.parametrize("checked_in", [0, 1])
def test_too_few_checked_in_cancels_it(time, tess, checked_in):
    players = members(3)
    tournament = in_an_hour(players, director=tess)
    wait(time, 45)
    for player in players[:checked_in]:
        check_in.check_in(tournament.pk, player)
    wait(time, 15)
    wait(time, 1)
    assert chat_of(tess)[1:] == [
        "Cancelled: Test Night. Fewer than two players had checked in at the start."
    ]
    assert not tournament.stages.get().matches.exists()


def test_a_delay_keeps_the_window_open_and_everyone_checked_in(time, tess):
    early, late = members(2)
    tournament = in_an_hour([early, late])
    wait(time, 59)
    check_in.check_in(tournament.pk, early)
    planning.delay(tournament.pk, tess, 60)
    wait(time, 2)
    check_in.check_in(tournament.pk, late)
    wait(time, 59)
    assert (fresh(tournament).state, field(tournament)) == ("running", {early, late})


def test_starting_before_the_window_opens_drops_nobody(time, tess):
    tournament = in_an_hour(members(3))
    planning.bring_forward(tournament.pk, tess)
    wait(time, 1)
    assert (fresh(tournament).state, len(field(tournament))) == ("running", 3)


def test_the_waiting_list_moves_up_in_order_when_someone_withdraws(time, signed_in):
    first, second, third, fourth = members(4)
    tournament = in_an_hour([first, second, third], cap=2)
    page = signed_in(fourth).post(f"/tournaments/{tournament.pk}/join/", follow=True).text
    assert "you are on its waiting list" in page
    joining.withdraw(tournament.pk, first)
    assert field(tournament, waiting=False) == {second, third}
    assert chat_of(third) == ["A place has come free, so you are now in Test Night."]


def test_an_absentees_place_goes_to_the_first_on_the_list_who_has_checked_in(time):
    here, absent, also_absent, waiter, unlucky = players = members(5)
    tournament = in_an_hour(players, cap=2)
    wait(time, 40)
    for player in (unlucky, waiter, here):
        check_in.check_in(tournament.pk, player)
    wait(time, 20)
    assert field(tournament) == {here, waiter}
    assert "No place came free in Test Night." in chat_of(unlucky)
    assert all("not checked in" in " ".join(chat_of(each)) for each in (absent, also_absent))


def test_two_who_want_the_last_place_get_one_place(time):
    first, *rivals = members(3)
    tournament = in_an_hour([first], cap=2)
    together(*(lambda player=player: joining.register(tournament.pk, player) for player in rivals))
    assert (len(field(tournament, waiting=False)), len(field(tournament, waiting=True))) == (2, 1)


def test_joining_while_check_in_is_open_says_that_nothing_more_is_needed(time, mae, signed_in):
    night = scheduled([], starts_at=clock.wall() + timedelta(minutes=10), check_in_minutes=30)
    page = signed_in(mae).post(f"/tournaments/{night.pk}/join/", follow=True)
    assert "You have joined Test Night, and are checked in." in page.text
