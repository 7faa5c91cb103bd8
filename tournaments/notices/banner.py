"""On every page: the newest notice that nothing else shows, and those for the browser to raise."""

from django.db import connection

from tournaments.club import broadcast, clock
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.notices.models import Notice

REGION = "told"
_MOST = 20
# By hand, because every socket asks at each heartbeat, and the ORM would take most of the time.
_FRESH = "SELECT * FROM notices_notice WHERE player_id = %s AND stale_at > %s AND NOT is_read"


def region(page: LivePage) -> Region:
    return Region(REGION, lambda: _render(page))


def mark_read(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).update(is_read=True)
    broadcast.changed(broadcast.player_group(notice.player_id), REGION)


def _render(page: LivePage) -> Fragment:
    now = connection.ops.adapt_datetimefield_value(clock.wall())
    fresh = Notice.objects.raw(_FRESH, [page.player.pk, now])
    # Sorted here, so that no planner prefers the primary key to the index.
    notices = sorted(fresh, key=lambda notice: -notice.pk)[:_MOST]
    context = {
        # A page with no tabs is a table, which has no room to spare.
        "on_top": [each for each in notices if page.has_tabs and not each.has_banner],
        "for_browser": [each for each in notices if each.in_browser],
    }
    return fragment("notices/banner.html", context)
