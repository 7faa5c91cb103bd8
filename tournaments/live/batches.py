"""The database work of the hub's threads. Each batch checks its pages' sessions in one query."""

import time
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence

from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.live.feed import Feed
from tournaments.live.pages import Banners, LivePage
from tournaments.live.presses import Press, answer
from tournaments.live.regions import Fragment
from tournaments.players.access import check_sessions
from tournaments.toolkit import broadcast
from tournaments.toolkit.models import Broadcast

News = tuple[str, broadcast.Message]
Rendered = dict[Feed, dict[str, Fragment] | Exception]


def admit(feeds: Sequence[Feed]) -> dict[Feed, Exception]:
    """Give each its page. Returns why any cannot have one."""
    _check_sessions(feeds)
    club, faults = Club.objects.first(), {}
    for feed in feeds:
        try:
            feed.open(club.time_zone if club else "UTC")
        except Exception as error:
            faults[feed] = error
    _behind(feed for feed in feeds if feed not in faults)
    return faults


def move(
    presses: Sequence[Press], pushes: Sequence[News], members: Mapping[str, Collection[Feed]]
) -> list[News]:
    """Do the presses. Returns those pushes, and the news that the presses have made."""
    _check_sessions(press.feed for press in presses)
    with broadcast.kept_from_the_listener() as made:
        answer(presses)
    news = [*pushes, *made]
    readers = {
        feed for group, message in news if "html" in message for feed in members.get(group, ())
    }
    _check_sessions(readers - {press.feed for press in presses})
    return news


def render(stale: Mapping[Feed, Collection[str]], as_of: float) -> tuple[Rendered, float]:
    """Each page's regions of those names, and the processor time that it all took."""
    began, rendered = time.thread_time(), Rendered()
    _check_sessions(stale)
    banners = Banners({feed.page.player.pk for feed in stale})
    for feed, names in stale.items():
        try:
            with feed.for_its_reader():
                rendered[feed] = feed.page.render(as_of, names, banners)
        except Exception as error:
            rendered[feed] = error
    # A pulse tells the time as it was last read.
    clock.now()
    return rendered, time.thread_time() - began


class LostNews:
    """Finds the stored broadcasts that this process has not heard."""

    def __init__(self) -> None:
        self.heard: set[int] = set()
        # On PostgreSQL rows can commit out of order, so each is looked for over a dozen checks.
        self._newest: deque[int] = deque(maxlen=12)

    def find(self) -> list[tuple[str, list[str]]]:
        """Each group that was told, with the regions."""
        if not self._newest:
            self._newest.append(getattr(Broadcast.objects.last(), "pk", 0))
        recent = Broadcast.objects.filter(pk__gt=self._newest[0])
        rows = list(recent.values_list("pk", "groups", "regions"))
        heard, self.heard = self.heard, {row[0] for row in rows}
        self._newest.append(max(self.heard, default=self._newest[-1]))
        lost = (row for row in rows if row[0] not in heard)
        return [(group, regions.split()) for _, groups, regions in lost for group in groups.split()]


def check(
    feeds: Collection[Feed], lost_news: LostNews
) -> tuple[list[tuple[Feed, str]], list[tuple[str, list[str]]]]:
    """The regions that are behind or due for renewal, and the lost news."""
    _check_sessions(feeds)
    stale = _behind(feeds)
    for feed in feeds:
        for name in (renew_in := feed.page.renew_in):
            renew_in[name] -= 1
            if renew_in[name] <= 0:
                stale.append((feed, name))
    return stale, lost_news.find()


def _behind(feeds: Iterable[Feed]) -> list[tuple[Feed, str]]:
    kinds: dict[type[LivePage], dict[LivePage, Feed]] = defaultdict(dict)
    for feed in feeds:
        kinds[type(feed.page)][feed.page] = feed
    return [(of[page], name) for kind, of in kinds.items() for page, name in kind.behind([*of])]


def _check_sessions(feeds: Iterable[Feed]) -> None:
    check_sessions([feed.session for feed in feeds])
