"""Every route, as every kind of visitor, against a declared table of who may."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import get_resolver

from tests.support.club import called, member, play_out, started
from tournaments.events import disputes
from tournaments.players.models import Role

RANKS = ["visitor", Role.MEMBER, Role.TD, Role.ADMIN]
LOWEST_WHO_MAY = {
    "visitor": (
        "home set-up enter-demo rules theme account_signup account_login account_logout slip "
        "public embed projector"
    ),
    Role.MEMBER: (
        "lobby tournaments tournament join withdraw report dispute table sit-down "
        "calendar check-in share print-pairings print-bracket print-standings "
        "report-in-full agree undo-report opponent-missing is-here still-playing "
        "new-game withdraw-invitation accept decline rematch "
        "my-matches score-sheet replay hand-record "
        "account_change_password poll-LivePage poll-LobbyPage poll-TournamentPage poll-TablePage"
    ),
    Role.TD: (
        "schedule estimate edit copy start-now cancel ruling print-slips desks desk desk-pause "
        "desk-resume desk-players desk-matches desk-scores desk-log desk-act desk-match desk-step "
        "desk-remove-both desk-player desk-present desk-absent desk-up desk-down "
        "poll-DeskPage poll-ScoresPage"
    ),
    Role.ADMIN: "members change-role",
}
DECLARED = {name: rank for rank, names in LOWEST_WHO_MAY.items() for name in names.split()}
ROUTES = {
    route.name: str(route.pattern)
    for app in get_resolver().url_patterns
    for route in app.url_patterns
}


@pytest.fixture
def paths(time, rig, mae, otis):
    (match,) = called(started([mae, otis], public=True))
    disputes.dispute(match.pk, play_out(time, match)[1])
    values = {
        "tournament_id": match.tournament.pk,
        "match_id": match.pk,
        "table_id": match.table_id,
    }
    values |= {"player_id": mae.pk, "slug": "standard", "role": "admin"}
    values |= {"number": 1, "invitation_id": 1, "entry_id": match.first_id}
    values |= {"action": "announce", "key": "unknown", "report_id": 1}
    return {
        name: "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route).format(**values)
        for name, route in ROUTES.items()
    }


def test_every_route_is_declared():
    assert set(ROUTES) == set(DECLARED)


@pytest.mark.parametrize("rank", RANKS)
def test_each_route_admits_exactly_those_declared(paths, signed_in, rank):
    player = None if rank == "visitor" else member("Asker", role=rank)
    for name, path in paths.items():
        for method in ("get", "post"):
            response = getattr(signed_in(player) if player else Client(), method)(path)
            to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
            if response.status_code != 405:
                may = RANKS.index(rank) >= RANKS.index(DECLARED[name])
                assert (to_sign_in or response.status_code == 403) != may, (method, path)


def test_every_post_needs_its_csrf_token(paths):
    client = Client(enforce_csrf_checks=True)
    client.force_login(member("Admin", role=Role.ADMIN))
    assert all("gone stale" in client.post(path).text for path in paths.values())


def test_the_demos_doors_do_not_exist_in_a_real_club(time, client):
    member("DemoAdmin", role=Role.ADMIN)
    assert client.post("/demo/admin/").status_code == 404


def test_an_id_that_is_nothing_or_absurd_is_not_found(paths, signed_in):
    client = signed_in(member("Admin", role=Role.ADMIN))
    for name, path in paths.items():
        # An invitation is deleted when taken, so a late press gets words and not an error page.
        expected = (302, 405) if name in ("accept", "decline") else (404, 405)
        for number in ("999999", "9" * 30) if re.search(r"\d", path) else ():
            for ask in (client.get, client.post):
                assert ask(re.sub(r"\d+", number, path)).status_code in expected, path


def test_the_error_page_needs_neither_a_request_nor_the_database():
    assert "Something went wrong" in render_to_string("500.html")
