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
