import pytest
from playwright.sync_api import expect

from tests.support.person import Person

expect.set_options(timeout=20_000)


@pytest.fixture
def browser(request, browsers):
    return browsers.chromium(whole=request.node.get_closest_marker("notifies"))


@pytest.fixture
def person(browser):
    """Opens a browser context of someone's own. A script error on any page fails the test."""
    people = []

    def arrive(address, name, **context):
        people.append(Person(browser, address, name, **context))
        return people[-1]

    yield arrive
    for each in people:
        each.page.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def visit(server, signed_in, person):
    """Opens a page of the in-process server as a player, once its socket has spoken.

    `first` is a script to run before the page's own.
    """

    def open_page(player, path, first=None, **context):
        visitor = person(server.address, player.name, **context)
        session = signed_in(player).session.session_key
        visitor.page.context.add_cookies(
            [{"name": "sessionid", "value": session, "url": server.address}]
        )
        if first:
            visitor.page.add_init_script(first)
        visitor.page.goto(path)
        if context.get("java_script_enabled", True):
            visitor.wait_until(lambda: visitor.received, "the socket")
        return visitor

    return open_page
