import re

from django.utils.html import escape

from tests.support.club import (
    called,
    deal_at,
    member,
    members,
    pass_time,
    play_out,
    players_of,
    scheduled,
    started,
)
from tournaments.events.entries import joining
from tournaments.events.scheduling import listing
from tournaments.lobby.page import LobbyPage
from tournaments.players import presence
from tournaments.players.models import Role


def test_a_line_reaches_everyone_in_the_lobby(mae, otis, connect):
    hers, his = connect(mae, "/lobby/"), connect(otis, "/lobby/")
    hers.send(action="say", text="win and/or lose")
    assert "Mae" in his.expect("win and/or lose")


def test_a_long_line_is_refused_and_kept_for_its_writer(mae, connect, signed_in):
    socket = connect(mae, "/lobby/")
    socket.send(action="say", text="x" * 501)
    socket.expect("at most 500 characters")
    page = signed_in(mae).post("/lobby/", {"action": "say", "text": "x" * 501}).text
    assert "at most 500 characters" in page
    assert page.count("x" * 501) == 1


def test_who_is_here_says_what_each_is_doing(time, mae, otis, signed_in):
    td, gone = member("Tess", role=Role.TD), member("Gone")
    pass_time(time, 1, [gone])
    pass_time(time, 30, [mae, otis, td])
    (match,) = called(started([mae, otis]))

    def people():
        html = signed_in(td).get("/lobby/").text.split('id="people-list"')[1].split("</ul>")[0]
        return re.sub("<[^>]+>|You", " ", html.partition(">")[2]).split()

    assert people() == ["Tess", "TD", "Invite", "Mae", "Called", "Otis", "Called"]
    deal_at(time, match.table)
    assert people()[-2:] == ["Otis", "Playing"]


def test_my_call_tells_each_player_their_part(time, mae, otis, signed_in):
    first, second = players_of(*called(started([mae, otis])))
    assert "you set the table" in signed_in(first).get("/lobby/").text
    assert "Sit down" in signed_in(second).get("/rules/").text
    assert "Your match is called" not in signed_in(member("Other")).get("/lobby/").text


def test_readers_who_share_a_rendering_still_get_their_own_buttons(time, mae, otis, connect):
    hers, his = connect(mae, "/lobby/"), connect(otis, "/lobby/")
    scheduled([mae])
    assert ">Withdraw<" in hers.expect("You joined")
    assert ">Join<" in his.expect("1 player")


def test_joining_during_a_rendering_does_not_give_others_my_buttons(mae, otis, monkeypatch):
    tournament, joined_by = scheduled([]), listing.joined_by

    def join_just_after_the_read(player):
        joined = joined_by(player)
        joining.register(tournament.pk, mae)
        return joined

    def listed_for(player):
        (region,) = (each for each in LobbyPage(player).regions() if each.name == "tournaments")
        return region.as_of(0).html

    monkeypatch.setattr(listing, "joined_by", join_just_after_the_read)
    listed_for(mae)
    assert ">Join<" in listed_for(otis)


def test_names_and_chat_stay_text_on_every_page(time, rig, signed_in):
    attack = '"><img src=x id=q>'
    one, two = member(attack, role=Role.ADMIN), member(attack + "2")
    tournament = started([one, two], name=attack, director=one)
    (match,) = called(tournament)
    client = signed_in(one)
    client.post("/lobby/", {"action": "say", "text": attack})
    client.post("/lobby/", {"action": "say", "text": f"{attack}/<img>"})
    paths = [
        "/lobby/",
        "/members/",
        "/tournaments/",
        tournament.get_absolute_url(),
        match.table.get_absolute_url(),
    ]
    pages = [client.get(path).text for path in paths]
    play_out(time, match)
    pages += [client.get(path).text for path in paths]
    assert all(
        escape(attack) in page and "<img src=x" not in page and "<img>" not in page
        for page in pages
    )


def test_the_lobby_and_bracket_take_no_more_queries_for_a_larger_field(
    time, mae, signed_in, django_assert_max_num_queries
):
    client, field = signed_in(mae), members(20)

    def queries(tournament):
        for match in called(tournament):
            deal_at(time, match.table)
        pass_time(time, 1, field)
        with django_assert_max_num_queries(100) as counted:
            client.get("/lobby/")
            client.get(tournament.get_absolute_url())
        return len(counted)

    assert (
        queries(started(field[:4], boot_minutes=120))
        >= queries(started(field[4:], boot_minutes=120)) - 1
    )


def test_an_arrival_is_shown_without_waiting_for_a_heartbeat(mae, otis, connect):
    hers = connect(mae, "/lobby/")
    connect(otis, "/")
    presence.store_renewals()
    assert "pulse" not in hers.expect("Otis")
