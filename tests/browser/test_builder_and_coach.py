import pytest
from playwright.sync_api import expect

from tests.support.axe import grave_findings
from tests.support.club import casual_table
from tests.support.person import PHONE
from tournaments.players.house import house_players


@pytest.mark.long(seconds=35)
def test_a_td_builds_a_theme_and_a_real_worker_tries_it_out(embedded, person):
    server = embedded.serve()
    td = person(server.address, "Tess")
    td.sets_up_the_club(server.set_up_link, practice=False)
    for link in ("Rules", "Theme builder", "New theme"):
        td.press(link)
    td.fill(name="Heartless")
    td.page.get_by_label("The first rule").select_option(label="No cards of a suit")
    td.press("Add this rule")
    td.page.get_by_label("Suit", exact=True).select_option("hearts")
    td.sees("Your gin must hold no hearts.", within="#preview")
    td.page.get_by_label("Knocking", exact=True).select_option("10")
    td.sees("Knock with 10 or less", within="#preview")
    assert grave_findings(td) == []
    td.press("Save and try it out")
    expect(td.page.get_by_role("progressbar")).to_be_visible()
    td.sees("% of hands end", seconds=120)
    td.press("Publish")
    td.press("Practise it")
    td.press("Open the table")
    td.sees("Your gin must hold no hearts.", within=".rule")


def test_hints_play_a_practice_hand_on_a_phone(time, rig, mae, visit):
    player = visit(mae, casual_table(time, mae, *house_players(1)).get_absolute_url(), **PHONE)
    for hint, outcome in (("It gives you gin.", "Your turn to discard"), ("Go gin", "You win")):
        player.press("Hint")
        player.sees(hint, within="#question")
        player.press("Do that")
        player.sees(outcome)


def test_a_visitor_plays_the_guided_hand(server, person):
    visitor = person(server.address, "Visitor", java_script_enabled=False, **PHONE)
    visitor.page.goto("/")
    visitor.press("Learn to play, with a guided first hand")
    visitor.press("Play a guided first hand")
    for press in ("Pass", "Draw from the stock", "Discard the ace of clubs", "Take back a move"):
        visitor.press(press)
    visitor.sees("The coach says: Discard K♣")
