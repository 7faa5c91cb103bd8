"""A sanction, or its lifting, lies on top of the member's every page until they have read it."""

from tournaments.club import broadcast
from tournaments.conduct.models import Sanction
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region

REGION = "sanction"


def region(page: LivePage) -> Region:
    return Region(REGION, lambda: _render(page))


def acknowledge(sanction: Sanction, as_lifted: bool) -> None:
    """If it was lifted after their page showed it, they have still to read that."""
    as_shown = Sanction.objects.filter(pk=sanction.pk, lifted_at__isnull=not as_lifted)
    as_shown.update(acknowledged=True)
    broadcast.changed(broadcast.player_group(sanction.player_id), REGION)


def _render(page: LivePage) -> Fragment:
    oldest = Sanction.objects.filter(player=page.player, acknowledged=False).last()
    return fragment("conduct/notice.html", {"sanction": oldest})
