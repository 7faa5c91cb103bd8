"""The count on an admin's Members tab, of those who wait to be let in."""

from tournaments.live.pages import LivePage
from tournaments.live.regions import NOTHING, Fragment, Region, fragment
from tournaments.membership.models import Application
from tournaments.players.models import Role


def region(page: LivePage) -> Region:
    return Region("applicants_count", lambda: _render(page), beats=1)


def _render(page: LivePage) -> Fragment:
    if not (page.is_for(Role.ADMIN) and page.has_tabs):
        return NOTHING
    return fragment("membership/count.html", {"count": Application.objects.waiting().count()})
