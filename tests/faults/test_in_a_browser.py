from playwright.sync_api import expect

from tests.faults import backstage
from tests.support.services import free_port


def test_a_page_outlives_its_server_and_sends_the_press_that_it_kept(embedded, person):
    port = free_port()
    server = embedded.serve(port=port)
    address = server.address
    sessions = embedded.call(backstage.start_the_event, ["Mae", "Otis"])
    people = [person(address, name) for name in ("Mae", "Otis")]
    for each, session in zip(people, sessions, strict=True):
        each.page.context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        each.page.goto("/lobby/")
        each.sits_down()
    embedded.call(backstage.skip_the_countdowns)
    for each in people:
        expect(each.page.locator(".table--playing")).to_be_visible()
        each.page.evaluate("window.neverReloaded = true")
    other, mover = sorted(people, key=lambda each: each.page.locator("#pass").count())

    server.kill()
    for each in people:
        expect(each.page.locator("#offline")).to_be_visible()
    mover.page.click("#pass")
    expect(mover.page.locator("#press-kept")).to_be_visible()
    assert embedded.serve(port=port).address

    expect(other.page.locator("#pass")).to_be_visible(timeout=60_000)
    for each in people:
        expect(each.page.locator("#offline")).to_be_hidden()
        assert each.page.evaluate("window.neverReloaded")
    assert embedded.call(backstage.moves) == {1: ["pass"]}
    assert embedded.call(backstage.penalties) == []
