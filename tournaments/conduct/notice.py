"""A sanction, or its lifting, lies on top of the member's every page until they have read it."""

from collections.abc import Collection, Iterable

from tournaments.conduct.models import Sanction
from tournaments.live.pages import LivePage
from tournaments.live.regions import Fragment, Region, fragment
from tournaments.toolkit import broadcast

REGION = "sanction"
_TEMPLATE = "conduct/notice.html"


def region(page: LivePage) -> Region:
    return Region(REGION, lambda: _render(page), concerns=_with_news, blank=_TEMPLATE)


def acknowledge(sanction: Sanction, as_lifted: bool) -> None:
    """If it was lifted after their page showed it, they have still to read that."""
    as_shown = Sanction.objects.filter(pk=sanction.pk, lifted_at__isnull=not as_lifted)
    as_shown.update(acknowledged=True)
    broadcast.changed(broadcast.player_group(sanction.player_id), REGION)


def _with_news(player_ids: Collection[int]) -> Iterable[tuple[int]]:
    return Sanction.objects.filter(player__in=player_ids, acknowledged=False).values_list("player")


def _render(page: LivePage) -> Fragment:
    oldest = Sanction.objects.filter(player=page.player, acknowledged=False).last()
    return fragment(_TEMPLATE, {"sanction": oldest})
