"""From a spreadsheet of members to a ladder, and back again when the result is overturned."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.support.axe import grave_findings
from tests.support.club import PASSWORD, called, fresh, pass_time, scheduled
from tests.support.event import named
from tests.support.layout import sideways_overflow
from tests.support.person import PHONE, TABLET, play_match
from tests.support.services import wait_until
from tests.support.standings import accepted, challenge_won
from tournaments.club import clock
from tournaments.events.models import Match
from tournaments.events.results import corrections
from tournaments.standings.upkeep import backlog


def test_every_standings_page_passes_axe_and_fits_a_phone(time, event, ada, mae, visit):
    event(["Mae", "Wilhelmina Worthington X", *"ABC"]).favourites_win()
    challenge_won("A", "Mae")
    challenge = accepted(ada, mae)
    backlog.catch_up()
    admin = visit(ada, "/standings/", **PHONE)
    lists = ("", "ratings/", "seasons/", "seasons/new/", "hall-of-fame/", "attendance/")
    for path in (
        *(f"/standings/{name}" for name in (*lists, "downloads/")),
        *(f"/players/{mae.pk}/", f"/challenges/{challenge.pk}/", "/challenges/", "/api/key/"),
    ):
        admin.page.goto(path)
        assert grave_findings(admin) == [], path
        assert sideways_overflow(admin) == 0, path


def test_the_openapi_page_works_with_nothing_from_another_site(mae, visit, server):
    reader, asked = visit(mae, "/api/key/"), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.press("Every address and field")
    reader.page.get_by_text("/api/v1/club").click()
    reader.press("Try it out")
    reader.press("Execute")
    reader.sees('"name": "Test Club"')
    assert [url for url in asked if not url.startswith((server.address, "data:"))] == []


def test_a_roster_becomes_a_ladder_and_an_overturned_result_takes_it_back(
    time, rig, ada, visit, person, server, tmp_path
):
    roster = tmp_path / "members.csv"
    rows = "Pogo name;Real name;Rating\r\nMapleMae;Müller, Zoë;1600\r\nOtisBee;Otis B;\r\n"
    roster.write_bytes(rows.encode("cp1252"))
    admin = visit(ada, "/members/")
    admin.press("Import a roster")
    admin.page.locator("[type=file]").set_input_files(roster)
    admin.press("Preview")
    admin.sees("Müller, Zoë")
    admin.page.locator("main .button--large").click()
    admin.sees("2 added")

    def claims(name):
        admin.page.goto(f"/members/{named(name).pk}/link/")
        admin.page.locator("main .button--large").click()
        member = person(server.address, name, **TABLET)
        member.page.goto(re.search(r"http\S+/claim/\w+/", admin.page.content())[0])
        member.fill(password1=PASSWORD, password2=PASSWORD)
        member.page.locator("main .button--main").click()
        member.sees("Lobby chat")
        return member

    def shows(member, *tiles):
        pass_time(time, 1)
        member.page.goto(f"/players/{named(member.name).pk}/")
        expect(member.page.locator(".tiles dd")).to_contain_text(list(tiles))

    mae, otis = claims("MapleMae"), claims("OtisBee")
    night = scheduled([], seeding="rating", starts_at=clock.wall() + timedelta(seconds=30))
    for member in (otis, mae):
        member.page.reload()
        member.press("Join")
        member.sees("You joined")
    shows(mae, "1600", "Unranked", "0")
    both = [named("MapleMae"), named("OtisBee")]
    pass_time(time, 30, both)
    for member in (mae, otis):
        member.sits_down()
    wait_until(lambda: called(night)[0].table.state == "countdown", "both to sit")
    pass_time(time, 10, both)
    play_match(night.ruleset.rules, mae, otis)
    otis.page.get_by_role("button", name="Report MapleMae/OtisBee").click()
    wait_until(lambda: fresh(night).champion, "the report")

    shows(mae, "1624", "1st", "10")
    shows(otis, "1476", "Unranked", "6")
    mae.press("Standings")
    mae.sees("1\tMapleMae (you)")

    admin.page.goto(f"/desk/matches/{Match.objects.get().pk}/")
    admin.page.get_by_label("OtisBee", exact=True).check()
    admin.page.get_by_label("How it ended").select_option(label="DQ")
    admin.page.locator("[name=reason]").first.fill("The gin broke the theme")
    admin.press("Save the result")
    wait_until(lambda: fresh(night).champion.name == "OtisBee", "the correction")
    shows(mae, "1564", "Unranked", "6")
    shows(otis, "1536", "1st", "10")

    corrections.set_result(Match.objects.get().pk, ada, None, "They are to play it again")
    shows(mae, "1600", "Unranked", "0")
    shows(otis, "None yet", "Unranked", "0")
