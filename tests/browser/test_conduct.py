from playwright.sync_api import expect

from tests.support.axe import grave_findings
from tests.support.person import PHONE
from tournaments.chat import lines


def test_a_line_is_reported_and_removed_and_its_author_is_warned(mae, otis, ada, visit):
    lines.say(otis, "You are all cheats")
    lines.say(otis, "Anyone for a game?")
    lines.say(mae, "Good evening")
    hers, his = visit(mae, "/lobby/", **PHONE), visit(otis, "/lobby/")
    flags = hers.page.get_by_role("link", name="Report this line")
    expect(flags).to_have_count(2)
    assert min(flags.first.bounding_box()[side] for side in ("width", "height")) >= 44

    his.page.locator("#say-text").press("Shift+Tab")
    expect(his.page.get_by_role("link", name="Report this line by Mae")).to_be_focused()
    flags.last.press("ArrowUp")
    expect(flags.first).to_be_focused()
    flags.first.tap()
    hers.fill(note="It is unkind")
    hers.press("Report it")
    hers.sees("Staff will look at that line")
    hers.sees("You are all cheats", "#chat")

    staff = visit(ada, "/conduct/")
    staff.sees("Reported by Mae: It is unkind")
    assert grave_findings(staff) == []
    staff.press("Remove")
    staff.fill(reason="No name-calling")
    staff.press("Remove it")
    staff.sees("No line is waiting")
    his.sees("Ada removed a chat line of yours. Reason: No name-calling", "#chat")
    for each in (hers, his):
        expect(each.page.locator("#chat")).not_to_contain_text("cheats")

    staff.fill(name="oti")
    staff.press("Find")
    staff.press("Open Otis")
    staff.page.get_by_label("Warn:").check()
    staff.fill(reason="Please keep it friendly")
    staff.press("Give the sanction")
    his.sees("Ada warned you. Reason: Please keep it friendly")
    assert grave_findings(his) == []
    his.press("I have read this")
    expect(his.page.locator("#sanction")).to_be_hidden()
