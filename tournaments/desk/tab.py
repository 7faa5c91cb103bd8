"""The count on the TD desk tab, which calls a TD back from any other page."""

from tournaments.desk import needs
from tournaments.live.pages import LivePage
from tournaments.live.regions import NOTHING, Fragment, Region, fragment
from tournaments.players.models import Role


def region(page: LivePage) -> Region:
    return Region("desk_count", lambda: _render(page), beats=1)


def _render(page: LivePage) -> Fragment:
    if not (page.is_for(Role.TD) and page.has_tabs):
        return NOTHING
    return fragment("desk/count.html", {"count": len(needs.of_director(page.player))})
