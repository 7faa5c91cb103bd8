"""A club's first evening, in Chromium against a real `upcard serve`, on the real clock."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.person import play_match
from tournaments.rulesets.themes import theme

ZONE = "America/Chicago"
GARDEN = theme("garden-gin").rules


def winner_and_nonwinner(pair):
    pair[0].sees(re.compile("wins? the match"))
    return pair if "You win the match" in pair[0].page.inner_text("main") else pair[::-1]


@pytest.mark.thorough
def test_a_themed_tournament_runs_from_schedule_to_champion(embedded, person):
    server = embedded.serve()
    founder, tess, *players = (
        person(server.address, name, timezone_id=ZONE)
        for name in ("Founder", "Tess", "Mae", "Otis", "Fern", "Gone")
    )
    founder.sets_up_the_club(server.set_up_link, practice=False)
    for member in (tess, *players):
        member.signs_up()
    founder.press("Members")
    founder.page.get_by_role("link", name="Open Tess").click()
    founder.page.get_by_label("Role").select_option("td")
    founder.press("Change role")
    founder.sees("Tess’s role is now TD")
    founder.press("Lobby")

    # The TD schedules it for the next minute that leaves everyone time to join.
    tess.page.reload()
    start = datetime.now(ZoneInfo(ZONE)) + timedelta(seconds=100)
    tess.schedules(
        "Garden Gin",
        name="Garden Night",
        day=f"{start:%Y-%m-%d}",
        time=f"{start:%H:%M}",
        game_target=25,
        boot_minutes=1,
        report_seconds=20,
    )
    for member in players:
        member.press("Join")
        member.sees("You joined")
    *players, gone = players
    gone.page.close()

    # From here on, the TD's bracket and the founder's lobby are never reloaded.
    founder.sees("Starting: Garden Night, with 4 players", "#chat", seconds=130)
    tess.sees("Semi-finals")
    for member in players:
        member.sees("Your match is called")
    (lucky,) = (each for each in players if "Gone" in each.page.inner_text("#call"))
    pair = [each for each in players if each is not lucky]
    assert sum("you set the table" in each.page.inner_text("#call") for each in pair) == 1
    for member in players:
        member.sits_down()
    tess.sees("Live")

    play_match(GARDEN, *pair)
    winner, nonwinner = winner_and_nonwinner(pair)
    nonwinner.press("Back to the lobby")
    nonwinner.says(f"{winner.name.lower()} / {nonwinner.name}")
    founder.sees(f"Report: {winner.name}/{nonwinner.name}", "#chat")

    lucky.sees("Gone did not sit down in time", seconds=70)
    tess.sees("No-show")
    for finalist in (winner, lucky):
        finalist.sees("Garden Night · Final", "#call")
        with finalist.page.expect_navigation():
            finalist.sits_down()

    play_match(GARDEN, winner, lucky)
    champion, forgetful = winner_and_nonwinner([winner, lucky])
    forgetful.sees("please report it")
    founder.sees(f"Result: {champion.name}/{forgetful.name}", "#chat", seconds=40)
    founder.sees("Collected from the table", "#chat")
    founder.sees(f"Champion: {champion.name} wins Garden Night!", "#chat")
    tess.sees(f"{champion.name} is the champion")
    expect(tess.page.locator(".box__row--won")).to_have_count(3)
    assert embedded.complaints() == []
