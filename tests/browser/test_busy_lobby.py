from playwright.sync_api import expect

from tournaments.chat import lines
from tournaments.chat.models import Kind


def calls(count, about=()):
    for number in range(count):
        lines.announce(Kind.CALL, "Match called:", f"Pair {number}.", about=about)


def test_a_reader_can_hide_the_matches_of_others_and_keep_their_own(mae, otis, visit):
    lines.say(otis, "Supper is after round two")
    calls(64, about=[otis.pk])
    hers = visit(mae, "/lobby/", viewport={"width": 1280, "height": 800})
    said, news = hers.page.locator(".said"), hers.page.locator(".news:visible")
    expect(said).not_to_be_in_viewport()
    hers.page.get_by_label("Others’ matches").uncheck()
    expect(said).to_be_in_viewport()
    expect(news).to_have_count(0)

    hers.page.reload()
    expect(said).to_be_in_viewport()
    lines.announce(Kind.REPORT, "Report:", "Not hers.", about=[otis.pk])
    lines.announce(Kind.CHAMPION, "Champion:", "Otis.", about=[otis.pk])
    calls(20, about=[mae.pk])
    expect(news).to_have_count(21)
    expect(news.last).to_be_in_viewport()

    hers.page.get_by_label("Others’ matches").check()
    expect(hers.page.get_by_text("Not hers.")).to_be_visible()
    expect(news.last).to_be_in_viewport()


def test_an_open_page_drops_old_calls_before_what_was_said(mae, otis, visit):
    lines.say(otis, "Supper is after round two")
    hers = visit(mae, "/lobby/")
    for wave in range(6):
        calls(54)
        lines.announce(Kind.NOTICE, "Wave", f"{wave} is called.")
        hers.sees(f"{wave} is called.", "#chat")
    expect(hers.page.locator("#chat > *")).to_have_count(300)
    expect(hers.page.locator("#chat > :first-child")).to_contain_text("Supper")


def test_the_chat_follows_new_lines_after_a_tablet_is_turned_but_not_while_reading_back(mae, visit):
    calls(40)
    hers = visit(mae, "/lobby/", viewport={"width": 1280, "height": 800})
    news = hers.page.locator(".news")
    hers.page.set_viewport_size({"width": 800, "height": 1280})
    expect(news.last).to_be_in_viewport(timeout=5000)
    calls(5)
    expect(news.nth(44)).to_be_in_viewport()

    hers.page.hover("#chat")
    hers.page.mouse.wheel(0, -10_000)
    expect(news.first).to_be_in_viewport()
    calls(1)
    expect(news).to_have_count(46)
    expect(news.first).to_be_in_viewport()

    hers.says("Hello")
    expect(hers.page.locator(".said")).to_be_in_viewport()
