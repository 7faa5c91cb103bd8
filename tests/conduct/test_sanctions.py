from datetime import timedelta

import pytest
from django.test import Client

from gin import Refusal
from tests.support.club import (
    PASSWORD,
    called,
    chat_of,
    fresh,
    member,
    moves,
    play_out,
    scheduled,
    started,
    together,
)
from tests.support.pages import words_in
from tournaments.audit.models import Action
from tournaments.chat import lines
from tournaments.club import clock
from tournaments.conduct import sanctions
from tournaments.conduct.models import Penalty, Sanction
from tournaments.live.feed import SIGNED_OUT
from tournaments.lobby.page import LobbyPage
from tournaments.players import roles
from tournaments.players.models import Player, Role

HOUR = timedelta(hours=1)


def sign_in(name, password=PASSWORD):
    return words_in(
        Client().post("/sign-in/", {"login": name, "password": password}, follow=True).text
    )


def test_a_warning_comes_at_once_and_stays_until_it_is_read(mae, tess, connect, signed_in):
    socket, client = connect(mae, "/lobby/"), signed_in(mae)
    warning = sanctions.give(tess, mae, Penalty.WARNING, "Be <b>kind</b>")
    assert "Be &lt;b&gt;kind" in socket.expect("Tess warned you", seconds=3)
    assert "Tess warned you" in client.get("/tournaments/").text
    client.post(f"/conduct/sanctions/{warning.pk}/read/")
    assert "Tess warned you" not in client.get("/tournaments/").text


def test_a_press_on_the_sanction_does_not_hide_the_news_that_it_is_lifted(mae, tess, signed_in):
    mute = sanctions.give(tess, mae, Penalty.MUTE, "Shouting", HOUR)
    sanctions.lift(tess, mute, "Wrong person")
    page = signed_in(mae).post(f"/conduct/sanctions/{mute.pk}/read/", follow=True).text
    assert "Tess has lifted your mute. Reason: Wrong person" in words_in(page)
    lines.say(mae, "Thank you")


def test_a_mute_silences_open_sockets_and_play_goes_on(table, mae, tess, connect):
    lobby, at_table = connect(mae, "/lobby/"), connect(mae, table.get_absolute_url())
    sanctions.give(tess, mae, Penalty.MUTE, "Shouting", HOUR)
    for socket in (lobby, at_table):
        socket.send(action="say", text="HELLO")
        assert "Shouting" in socket.expect("You are muted until Fri 8 Jan 2027, 1:00 pm EST")
        assert "HELLO" not in socket.everything
    at_table.send(action="take", version=at_table.version)
    at_table.expect("You took")


def test_a_mute_ends_by_itself(time, mae, tess):
    sanctions.give(tess, mae, Penalty.MUTE, "Shouting", HOUR)
    time.advance(3600)
    lines.say(mae, "Back")
    assert chat_of(mae) == ["Back"]


def test_a_muted_member_can_type_a_report(time, rig, mae, otis, tess):
    (match,) = called(started([mae, otis]))
    winner, nonwinner = play_out(time, match)
    sanctions.give(tess, nonwinner, Penalty.MUTE, "Shouting", HOUR)
    LobbyPage(nonwinner).act({"action": "say", "text": f"{winner}/{nonwinner}"})
    assert match.results.get().said_by == nonwinner


def test_a_muted_members_hello_still_checks_them_in(mae, tess):
    night = scheduled([mae], starts_at=clock.wall() + HOUR, check_in_minutes=90)
    night.entries.update(checked_in=False)
    sanctions.give(tess, mae, Penalty.MUTE, "Shouting", HOUR)
    with pytest.raises(Refusal, match="muted"):
        LobbyPage(mae).act({"action": "say", "text": "Hello"})
    assert night.entries.get().checked_in


@pytest.mark.parametrize("penalty", [Penalty.SUSPENSION, Penalty.BAN])
def test_being_shut_out_closes_sockets_and_polls_at_once(
    table, mae, otis, ada, connect, poller, penalty
):
    socket, poll = connect(otis, table.get_absolute_url()), poller(otis, table.get_absolute_url())
    poll()
    socket.send(action="say", text="Still here")
    socket.expect("Still here")
    sanctions.give(ada, otis, penalty, "Cheating", HOUR)
    moves(table, mae, "take")
    assert socket.close_code() == SIGNED_OUT
    assert "Mae took" not in socket.everything
    assert poll.post().status_code == 403


def test_only_the_right_password_learns_why_and_until_when(mae, ada):
    sanctions.give(ada, mae, Penalty.SUSPENSION, "Cheating, 100%", HOUR)
    told = sign_in("mae")
    assert "You are suspended until Fri 8 Jan 2027, 1:00 pm EST" in told
    assert "Cheating, 100%" in told
    assert "suspended" not in sign_in("Mae", "a guess")


def test_a_suspension_ends_by_itself_but_old_sessions_stay_ended(time, mae, ada, signed_in):
    left_on_a_shared_tablet = signed_in(mae)
    sanctions.give(ada, mae, Penalty.SUSPENSION, "Cheating", HOUR)
    time.advance(3600)
    assert left_on_a_shared_tablet.get("/lobby/").status_code == 302
    assert "That is over now. Reason: Cheating" in sign_in("Mae")


def test_lifting_a_ban_leaves_a_suspension_in_force(mae, ada):
    sanctions.give(ada, mae, Penalty.SUSPENSION, "Cheating", HOUR)
    ban = sanctions.give(ada, mae, Penalty.BAN, "Threats")
    assert "You are banned, so you cannot sign in. Reason: Threats" in sign_in("Mae")
    sanctions.lift(ada, ban, "Apologised")
    assert "Reason: Cheating" in sign_in("Mae")
    suspended = "suspended until Fri 8 Jan 2027, 1:00 pm EST"
    assert list(Action.objects.order_by("pk").values_list("verb", "before", "after")) == [
        ("suspended", "free to play and chat", suspended),
        ("banned", suspended, "banned"),
        ("lifted-ban", "banned", suspended),
    ]


def test_who_may_not_sanction_whom(mae, otis, tess, ada):
    sam = member("Sam", role=Role.SCOREKEEPER)
    for staff, player, penalty, why in [
        (otis, mae, Penalty.WARNING, "Only a TD"),
        (sam, mae, Penalty.WARNING, "Only a TD"),
        (tess, mae, Penalty.SUSPENSION, "for an admin"),
        (tess, mae, Penalty.BAN, "for an admin"),
        (tess, ada, Penalty.WARNING, "Only an admin"),
        (ada, ada, Penalty.BAN, "their own"),
        (ada, member("Guest", is_guest=True), Penalty.BAN, "no login"),
    ]:
        with pytest.raises(Refusal, match=why):
            sanctions.give(staff, player, penalty, "Because", HOUR)
    with pytest.raises(Refusal, match="only an admin can lift"):
        sanctions.lift(tess, sanctions.give(ada, mae, Penalty.MUTE, "Because", HOUR), "Enough")


def test_two_mutes_at_once_give_one(mae, tess, ada):
    refusals = together(
        *(lambda by=by: sanctions.give(by, mae, Penalty.MUTE, "Rude", HOUR) for by in (tess, ada))
    )
    assert ["already muted" in str(each) for each in refusals].count(True) == 1
    assert Sanction.objects.count() == 1


@pytest.mark.parametrize("answer", ["ban", "demote", "step down"])
def test_two_admins_acting_at_once_leave_one_who_can_sign_in(ada, answer):
    bob = member("Bob", role=Role.ADMIN)
    answers = {
        "ban": lambda: sanctions.give(bob, ada, Penalty.BAN, "Feud"),
        "demote": lambda: roles.appoint(bob, ada, Role.MEMBER),
        "step down": lambda: roles.appoint(ada, ada, Role.MEMBER),
    }
    refusals = together(lambda: sanctions.give(ada, bob, Penalty.BAN, "Feud"), answers[answer])
    assert refusals.count(None) == 1
    assert [each.can_sign_in for each in Player.objects.filter(role=Role.ADMIN)].count(True) == 1


def test_a_form_with_a_fault_says_so_and_keeps_what_was_typed(mae, tess, signed_in):
    client, path = signed_in(tess), f"/conduct/{mae.pk}/"
    page = client.post(path, {"penalty": "mute", "reason": "Shouting"}).text
    assert "Say how long the mute lasts" in page
    assert 'value="Shouting"' in page
    assert "Give a reason" in client.post(path, {"penalty": "warning", "reason": " "}).text
    assert (
        "not something that you can do" in client.post(path, {"penalty": "ban", "reason": "x"}).text
    )
    assert not Sanction.objects.exists()

    given = {"penalty": "mute", "reason": "Shouting", "length": "1 day"}
    assert "Lift the mute" in client.post(path, given, follow=True).text
    lift = f"/conduct/sanctions/{Sanction.objects.get().pk}/lift/"
    assert "Lifted by Tess" in client.post(lift, {"reason": "Calmer"}, follow=True).text
    assert not fresh(mae).is_muted
