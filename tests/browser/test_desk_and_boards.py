import pytest
from playwright.sync_api import expect

from tests.support.axe import grave_findings
from tests.support.club import called, pass_time, scheduled
from tests.support.event import named
from tests.support.layout import sideways_overflow
from tests.support.person import PHONE
from tournaments.club import clock
from tournaments.events.entries import by_staff
from tournaments.events.results import elsewhere
from tournaments.tables.playing import play


def test_the_desk_shows_a_call_for_the_td_as_it_happens_and_keeps_its_menu_open(event, tess, visit):
    night = event("ABCD", venue="upcard")
    td = visit(tess, f"/desk/{night.pk}/")
    td.page.click("#more summary")
    play.call_td(night.match("A", "D").table_id, named("D"), confirmed=True)
    night.beats("B", "C", (104, 71))
    td.sees("D asks for you", "#needs")
    td.sees("104–71", "#matches")
    td.sees("1", "#desk-count")
    expect(td.page.get_by_role("link", name="The log")).to_be_visible()
    td.page.click("h1")
    td.press("Resume")
    td.sees("Nothing needs you")


@pytest.mark.parametrize("https", [True, False], ids=["with the clipboard API", "without"])
def test_one_press_copies_the_calls_and_rules(event, tess, visit, https):
    night = event("ABCD", venue="site")
    script = None if https else "delete Navigator.prototype.clipboard"
    td = visit(tess, f"/desk/{night.pk}/", script, permissions=["clipboard-write"])
    td.press("Copy calls and rules")
    td.sees("Copied")
    td.press("Announce")
    td.page.get_by_label("Announcement").press("Control+v")
    pasted = td.page.input_value("textarea")
    assert pasted.startswith("Test Night. Garden Gin: Your gin must include")
    assert pasted.endswith("\nSemi-final: B v C. B sets the table.")


def test_at_128_players_one_press_finds_my_match_on_a_phone(event, visit):
    night = event([f"P{number}" for number in range(1, 129)])
    night.beats("P3", "P126")
    hers = visit(named("P3"), night.tournament.get_absolute_url(), **PHONE)
    hers.press("Find my match")
    expect(hers.page.locator(".slot--now .box")).to_be_in_viewport(ratio=1)
    expect(hers.page.locator(".slot--ahead")).to_have_count(5)
    assert sideways_overflow(hers) == 0


def test_the_public_page_and_the_projector_keep_themselves_up_to_date(event, server, person):
    night = event(["Rosalind", "Hazel"], public=True)
    onlookers = [person(server.address, "A visitor") for _ in range(2)]
    for onlooker, page in zip(onlookers, ("embed/", "projector/"), strict=True):
        onlooker.page.goto(f"/boards/{night.pk}/{page}")
        onlooker.sees("Rosalind")
    night.beats("Hazel", "Rosalind")
    for onlooker in onlookers:
        onlooker.sees("Hazel is the champion")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_every_page_fits_and_axe_finds_nothing_serious(time, event, tess, visit, device):
    names = ["W" * 24, "M" * 24, "Cy", "Dot", "Tess"]
    night = event(names, "swiss", name="W" * 60, swiss_rounds=1, top_cut=4, third_place=True)
    night.favourites_win(rounds=1)
    mine, theirs = sorted(called(night.pk), key=lambda match: "Tess" not in str(match))
    elsewhere.opponent_missing(theirs.pk, theirs.first.player)
    later = clock.wall().replace(hour=18)
    ahead = scheduled([], venue="hall", seeding="hand", check_in_minutes=90, starts_at=later)
    by_staff.add(ahead.pk, tess, names)
    pass_time(time, 1)
    td, desk, board = visit(tess, "/desk/", **device), f"/desk/{night.pk}/", f"/boards/{night.pk}/"
    for path in (
        *("/desk/", f"/desk/{ahead.pk}/", "/tournaments/new/", "/tournaments/calendar/"),
        *(desk + page for page in ("", "scores/", "players/", "log/", "swap/")),
        *(f"/desk/matches/{theirs.pk}/", f"/desk/players/{theirs.first_id}/"),
        *(f"/tournaments/{night.pk}/", f"/slip/{mine.slip_key}/"),
        *(board + page for page in ("", "projector/", "pairings/", "slips/")),
    ):
        td.page.goto(path)
        assert (path, sideways_overflow(td), grave_findings(td)) == (path, 0, [])
