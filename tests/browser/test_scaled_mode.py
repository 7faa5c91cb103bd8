"""PostgreSQL and Redis, with two web processes, a worker and beat."""

import pytest

from tests.support.person import play_match
from tournaments.rulesets.themes import theme


@pytest.mark.thorough
def test_an_event_reaches_its_champion_with_a_separate_worker_and_beat(scaled, person):
    one, two = scaled.serve(), scaled.serve()
    founder, mae = person(one.address, "Founder"), person(two.address, "Mae")
    founder.sets_up_the_club(one.set_up_link, practice=False)
    mae.signs_up()
    mae.says("Hello from the other process")
    founder.sees("Hello from the other process", "#chat")

    founder.schedules("No Knock Gin", game_target=25, house=2, report_seconds=5)
    mae.press("Join")
    founder.sees("3 players")
    founder.press("Start now")
    founder.sees("The first matches are called at once")
    founder.press("Start now")
    founder.page.wait_for_timeout(3000)
    assert "Semi-finals" not in founder.page.inner_text("main"), "no job runs in a web process"

    scaled.start("worker")
    scaled.start("beat")
    founder.sees("Semi-finals", seconds=60)

    def mae_is_called_or_it_is_over():
        called = "Your match is called" in mae.page.inner_text("main")
        return called or "is the champion" in founder.page.inner_text("main")

    played = 0
    while mae.wait_until(mae_is_called_or_it_is_over, "a call or a champion", 400):
        if "is the champion" in founder.page.inner_text("main"):
            break
        with mae.page.expect_navigation():
            mae.sits_down()
        play_match(theme("no-knock").rules, mae)
        played += 1

    assert played in (1, 2)
    stored = scaled.python(
        "from django.db import connection;"
        "print(connection.vendor, Result.objects.count(), Tournament.objects.get().champion)"
    )
    vendor, results, champion = stored.split(maxsplit=2)
    assert (vendor, results) == ("postgresql", "3")
    founder.sees(f"{champion} is the champion")
    assert not (scaled.folder / "data" / "upcard.sqlite3").exists()
    assert scaled.complaints() == []
