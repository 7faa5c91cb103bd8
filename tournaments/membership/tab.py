"""The count on an admin's Members tab, of those who wait to be let in."""

from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import NOTHING, Fragment, Region
from tournaments.membership.models import Application


def region(page: LivePage) -> Region:
    return Region("applicants_count", lambda: _render(page))


def _render(page: LivePage) -> Fragment:
    if not (page.player.is_admin and page.has_tabs):
        return NOTHING
    return fragment("membership/count.html", {"count": Application.objects.waiting().count()})
