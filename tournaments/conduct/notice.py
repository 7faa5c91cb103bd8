"""A sanction, or its lifting, lies on top of the member's every page until they have read it."""

from typing import Any

from tournaments.conduct.models import Sanction
from tournaments.live.census import Census, by_first
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.toolkit import broadcast

REGION = "sanction"
_TEMPLATE = "conduct/notice.html"


def region(page: LivePage) -> Region:
    def facts() -> object:
        return _everyones.as_of(page.as_of).get(page.player.pk)

    return Region(REGION, lambda: _render(page), rests_on=facts, blank=_TEMPLATE)


def acknowledge(sanction: Sanction, as_lifted: bool) -> None:
    """If it was lifted after their page showed it, they have still to read that."""
    as_shown = Sanction.objects.filter(pk=sanction.pk, lifted_at__isnull=not as_lifted)
    as_shown.update(acknowledged=True)
    broadcast.changed(broadcast.player_group(sanction.player_id), REGION)


@Census
def _everyones() -> dict[int, list[tuple[Any, ...]]]:
    return by_first(
        Sanction.objects.filter(acknowledged=False).values_list("player", "pk", "lifted_at")
    )


def _render(page: LivePage) -> Fragment:
    oldest = Sanction.objects.filter(player=page.player, acknowledged=False).last()
    return fragment(_TEMPLATE, {"sanction": oldest})
