from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.test_clear_and_usable import faults_by_screen, grave_findings
from tests.support.club import deal_at, member, moves, pass_time, ruleset_data
from tests.support.person import PHONE
from tournaments.tables.models import Table
from tournaments.tables.playing import play


def test_call_td_asks_then_pauses_both_pages_and_is_used_up(time, rig, mae, visit):
    wide = member("W" * 24)
    terms = Table(ruleset_data=ruleset_data())
    table = play.open_table(terms, "Test", mae, wide, time_limit=timedelta(minutes=30))
    deal_at(time, table)
    hers = visit(mae, table.get_absolute_url(), reduced_motion="reduce")
    his = visit(wide, table.get_absolute_url(), reduced_motion="reduce", **PHONE)

    his.page.click("#menu summary")
    his.press("Call TD")
    his.sees("once in a match")
    moves(table, mae, "take")
    his.sees("Mae took")
    his.page.get_by_role("dialog").get_by_role("button", name="Call TD").click()
    his.sees("You called the TD")
    hers.sees("Play goes on in")
    expect(hers.page.locator("#draw")).to_be_disabled()
    assert (faults_by_screen(hers), grave_findings(hers)) == ({}, [])

    pass_time(time, 180, [mae, wide])
    hers.sees("Your turn to discard")
    expect(hers.page.get_by_role("button", name="Call TD")).to_be_enabled()
    his.page.click("#menu summary")
    expect(his.page.get_by_role("button", name="Call TD")).to_be_disabled()
    assert faults_by_screen(hers) == {}
