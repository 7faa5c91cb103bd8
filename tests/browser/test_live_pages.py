import asyncio
import json

import pytest
from playwright.sync_api import expect

from tests.support.club import (
    called,
    called_table,
    deal_at,
    fresh,
    member,
    members,
    moves,
    pass_time,
    play_out,
    ruleset_data,
    started,
)
from tournaments.events import reports
from tournaments.tables.models import Ending


def cut_off(server, code):
    (connection,) = (each for each in server.server_state.connections if hasattr(each, "send"))
    if code == 1006:
        connection.loop.call_soon_threadsafe(connection.transport.abort)
    else:
        closing = connection.send({"type": "websocket.close", "code": code})
        asyncio.run_coroutine_threadsafe(closing, connection.loop).result()


@pytest.mark.parametrize("code", [1001, 1006, 1011])
def test_a_closed_socket_reconnects_by_itself_to_the_whole_state(
    time, table, mae, otis, server, visit, code
):
    his = visit(otis, table.get_absolute_url())
    his.page.evaluate("""() => {
      const banner = document.getElementById("offline");
      const observer = new MutationObserver(() => { window.sawBanner ||= !banner.hidden; });
      observer.observe(banner, { attributes: true });
    }""")
    cut_off(server, code)
    moves(table, mae, "take", "discard Qh")
    pass_time(time, 15, [mae, otis])
    his.sees("Your turn to draw")
    his.wait_until(lambda: len(his.sockets) == 2, "a second socket")
    his.wait_until(lambda: 20 < int(his.page.inner_text(".ring b")) <= 30, "the server's time left")
    expect(his.page.locator("#offline")).to_be_hidden()
    assert his.page.evaluate("window.sawBanner"), "it was shown, and the page was not reloaded"


def test_each_press_sends_one_message_that_names_its_action(table, mae, otis, visit):
    hers = visit(mae, table.get_absolute_url())
    hers.page.dblclick("#take")
    hers.page.check("#pick-Kh")
    hers.sees("That leaves 0 deadwood")
    hers.page.click("#discard")
    hers.sees("Go gin?")
    hers.press("Just discard")
    hers.sees("Otis’s turn")
    moves(table, otis, "take", "discard As")
    hers.page.click("#take")
    hers.page.check("#pick-2d")
    hers.page.click("#discard")
    hers.sees("Otis’s turn")
    moves(table, otis, "draw", "discard 9d")
    hers.sees("Your turn to draw")
    sent = [json.loads(message) for message in hers.sent]
    assert [message.get("answer") or message["action"] for message in sent] == [
        "take",
        "discard",
        "discard Kh",
        "take",
        "discard",
    ]


def test_the_dq_warning_lets_a_player_go_back_or_go_on(time, rig, mae, otis, visit):
    table = deal_at(time, called_table(mae, otis, ruleset_data("threes-a-crowd")))
    hers = visit(mae, moves(table, mae, "take").get_absolute_url())
    hers.page.check("#pick-Kh")
    hers.press("Gin")
    hers.sees("This gin breaks the rule")
    hers.press("Go back")
    expect(hers.page.locator("dialog")).to_be_hidden()
    hers.press("Gin")
    hers.press("Go gin anyway")
    hers.sees("Otis wins the match")
    assert [json.loads(message).get("action") for message in hers.sent] == ["knock", "knock", None]
    assert fresh(table).ending == Ending.DQ


def test_the_picked_card_survives_an_update(time, table, mae, otis, visit):
    hers = visit(mae, moves(table, mae, "take").get_absolute_url())
    hers.page.check("#pick-Qh")
    pass_time(time, 45, [mae, otis])
    hers.sees("Extension used", ".timer")
    expect(hers.page.locator("#pick-Qh")).to_be_checked()
    expect(hers.page.locator("#pick-Qh")).to_be_focused()
    hers.sees("That leaves 30 deadwood")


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
    overflow = """() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    }"""
    for path in (
        "/lobby/",
        "/tournaments/",
        tournament.get_absolute_url(),
        "/rules/garden-gin/",
        table.get_absolute_url(),
    ):
        hers.page.goto(path)
        assert hers.page.evaluate(overflow)[0] == 0, path
    assert hers.page.evaluate(overflow)[1] == 0, "the table needs no scrolling"


def test_the_question_about_conceding_outlasts_the_opponents_move(table, mae, otis, visit):
    his = visit(otis, table.get_absolute_url())
    his.press("Concede")
    his.sees("Concede the match?")
    moves(table, mae, "pass")
    his.sees("Mae passed")
    his.page.locator("dialog").get_by_role("button", name="Concede").click()
    his.sees("Mae wins the match")


def test_a_double_press_posts_a_form_once(mae, visit):
    hers = visit(mae, "/password/")
    posted = hers.page.evaluate("""() => {
      const form = document.querySelector(".form");
      const options = { bubbles: true, cancelable: true };
      const submit = () => form.dispatchEvent(new Event("submit", options));
      return [submit(), submit()];
    }""")
    assert posted == [True, False]
