"""On every page: the newest notice that nothing else shows, and those for the browser to raise."""

from typing import Any

from django.db.models import QuerySet

from tournaments.club import clock
from tournaments.live.census import Census, by_first
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.notices.models import Notice
from tournaments.toolkit import broadcast

REGION = "told"
_MOST = 20
_TEMPLATE = "notices/banner.html"


def region(page: LivePage) -> Region:
    def facts() -> object:
        return _everyones.as_of(page.as_of).get(page.player.pk)

    return Region(REGION, lambda: _render(page), rests_on=facts, blank=_TEMPLATE)


def mark_read(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).update(is_read=True)
    broadcast.changed(broadcast.player_group(notice.player_id), REGION)


@Census
def _everyones() -> dict[int, list[tuple[Any, ...]]]:
    return by_first(_fresh().values_list("player", "pk"))


def _fresh() -> QuerySet[Notice]:
    return Notice.objects.filter(stale_at__gt=clock.wall(), is_read=False).order_by("-pk")


def _render(page: LivePage) -> Fragment:
    notices = _fresh().filter(player=page.player)[:_MOST]
    context = {
        # A page with no tabs is a table, which has no room to spare.
        "on_top": [each for each in notices if page.has_tabs and not each.has_banner],
        "for_browser": [each for each in notices if each.in_browser],
    }
    return fragment(_TEMPLATE, context)
