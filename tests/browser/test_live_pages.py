import pytest
from playwright.sync_api import expect

from tests.support.club import (
    called,
    deal_at,
    member,
    members,
    moves,
    play_out,
    started,
)
from tests.support.keyboard import out_of_reach
from tests.support.layout import sideways_overflow
from tournaments.events.results import reports


def test_a_result_does_not_disturb_the_line_being_typed(time, rig, mae, visit):
    match = called(started(members(4)))[0]
    hers = visit(mae, "/lobby/")
    hers.page.click("#say-text")
    hers.page.keyboard.type("10")
    reports.report(match.pk, play_out(time, match)[1])
    hers.sees("Report:", "#chat")
    hers.page.keyboard.type("5")
    expect(hers.page.locator("#say-text")).to_have_value("105")


def test_a_refused_line_comes_back_and_a_sent_one_does_not(mae, visit):
    hers = visit(mae, "/lobby/")
    hers.says("x" * 501)
    hers.sees("at most 500 characters")
    expect(hers.page.locator("#say-text")).to_have_value("x" * 501)
    hers.says("<b>plain</b>")
    hers.sees("<b>plain</b>", "#chat")
    expect(hers.page.locator("#say-text")).to_have_value("")


def test_signing_out_in_another_tab_takes_the_cards_off_the_screen(table, mae, visit):
    hers = visit(mae, table.get_absolute_url())
    other_tab = hers.page.context.new_page()
    other_tab.goto("/lobby/")
    other_tab.click(".account summary")
    other_tab.get_by_role("button", name="Sign out").click()
    hers.page.wait_for_url("**/sign-in/**")
    expect(hers.page.locator(".card")).to_have_count(0)


def test_the_bracket_marks_the_readers_own_path(time, rig, visit):
    tournament = started(members(8))
    match = called(tournament)[0]
    hers = visit(match.first.player, tournament.get_absolute_url())
    reports.report(match.pk, play_out(time, match)[1])
    hers.sees("Done")
    marked = {name: hers.page.locator(f".slot--{name}") for name in ("path", "ahead")}
    assert [slot.get_attribute("id") for slot in marked["path"].all()] == ["match-1", "match-5"]
    expect(marked["ahead"]).to_have_id("match-7")


@pytest.mark.parametrize("size", [(390, 844), (768, 1024), (1024, 768), (1280, 800)], ids=str)
def test_pages_fit_the_screen_even_with_the_longest_names(time, rig, visit, size):
    tournament = started([member("W" * 24), member("M" * 24, role="admin")], name="W" * 60)
    (match,) = called(tournament)
    table = moves(deal_at(time, match.table), match.first.player, "take")
    hers = visit(match.first.player, "/lobby/", viewport={"width": size[0], "height": size[1]})
    for path in (
        "/lobby/",
        "/tournaments/",
        tournament.get_absolute_url(),
        "/rules/garden-gin/",
        "/games/new/",
        f"{table.get_absolute_url()}sheet/",
        table.get_absolute_url(),
    ):
        hers.page.goto(path)
        assert sideways_overflow(hers) == 0, path


def test_a_double_press_posts_a_form_once(mae, visit):
    hers = visit(mae, "/password/")
    posted = hers.page.evaluate("""() => {
      const form = document.querySelector(".form");
      const options = { bubbles: true, cancelable: true };
      const submit = () => form.dispatchEvent(new Event("submit", options));
      return [submit(), submit()];
    }""")
    assert posted == [True, False]


def test_the_keyboard_can_skip_the_tabs_and_reach_all_of_the_lobby(ada, visit):
    hers = visit(ada, "/lobby/")
    for key in ("Tab", "Enter", "Tab"):
        hers.page.keyboard.press(key)
    expect(hers.page.locator("main :focus")).to_have_count(1)
    assert out_of_reach(hers) == []
    hers.page.get_by_role("link", name="Rules", exact=True).evaluate("(tab) => tab.tabIndex = -1")
    assert ["Rules" in control for control in out_of_reach(hers)] == [True]
