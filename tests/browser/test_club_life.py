"""From a spreadsheet of members to a ladder, and back again when the result is overturned."""

from playwright.sync_api import expect

from tests.support.axe import grave_findings
from tests.support.club import PASSWORD, pass_time
from tests.support.person import PHONE, TABLET
from tests.support.standings import accepted, challenge_won
from tournaments.standings.upkeep import rounds


def test_every_standings_page_passes_axe_and_fits_a_phone(time, event, ada, mae, visit):
    event(["Mae", "Wilhelmina Worthington X", *"ABC"]).favourites_win()
    challenge_won("A", "Mae")
    challenge = accepted(ada, mae)
    rounds.catch_up()
    admin = visit(ada, "/standings/", **PHONE)
    lists = ("", "ratings/", "seasons/", "seasons/new/", "hall-of-fame/", "attendance/")
    for path in (
        *(f"/standings/{name}" for name in (*lists, "downloads/")),
        *(f"/players/{mae.pk}/", f"/challenges/{challenge.pk}/", "/challenges/", "/api/key/"),
    ):
        admin.page.goto(path)
        assert grave_findings(admin) == [], path
        assert admin.page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_openapi_page_works_with_nothing_from_another_site(mae, visit, server):
    reader, asked = visit(mae, "/api/key/"), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.press("Every address and field")
    reader.page.get_by_text("/api/v1/club").click()
    reader.press("Try it out")
    reader.press("Execute")
    reader.sees('"name": "Test Club"')
    assert [url for url in asked if not url.startswith((server.address, "data:"))] == []
