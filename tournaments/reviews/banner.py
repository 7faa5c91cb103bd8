"""On top of every page: a case that concerns this player. On a tab: how many need staff."""

from typing import Any

from tournaments.live.census import Census, by_first
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import NOTHING, Fragment, Region
from tournaments.reviews.models import Case, CaseState, Party

_TEMPLATE = "reviews/banner.html"


def region(page: LivePage) -> Region:
    def facts() -> object:
        return _everyones.as_of(page.as_of).get(page.player.pk)

    return Region("case", lambda: _render(page), rests_on=facts, blank=_TEMPLATE)


def count_region(page: LivePage) -> Region:
    return Region("reviews_count", lambda: _count(page))


@Census
def _everyones() -> dict[int, list[tuple[Any, ...]]]:
    news = Party.objects.filter(has_news=True).order_by("pk")
    return by_first(news.values_list("player", "case", "case__revision", "case__match__revision"))


def _render(page: LivePage) -> Fragment:
    news = Party.objects.filter(player=page.player, has_news=True).order_by("pk")
    parties = news.select_related("case__match__stage__tournament", "case__table")
    cards = [(party, party.case.rulings.last()) for party in parties if _belongs(party.case, page)]
    return fragment(_TEMPLATE, {"cards": cards})


def _belongs(case: Case, page: LivePage) -> bool:
    """Not over a game in play, and not on the case's own page."""
    if page.has_tabs:
        return page.path != case.get_absolute_url()
    return case.table is not None and page.path == case.table.get_absolute_url()


def _count(page: LivePage) -> Fragment:
    if not (page.player.is_staff and page.has_tabs):
        return NOTHING
    count = Case.objects.filter(state=CaseState.OPEN).count()
    return fragment("reviews/count.html", {"count": count})
