"""The chat as one open page sees it: the recent lines at first, then only the new ones."""

from collections.abc import Callable

from django.core.cache import caches
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.chat.models import Line
from tournaments.live.pages import fragment
from tournaments.live.regions import Fragment
from tournaments.players.models import FormerName

RECENT = 60


class ChatLog:
    def __init__(self, label: str, newest_first: Callable[[], QuerySet[Line]]) -> None:
        self._label = label
        self._newest_first = newest_first
        # A set and not a cursor, because on PostgreSQL lines can commit out of order.
        self._shown: set[int] | None = None
        # A page that stays open holds more lines than the recent ones.
        self._on_the_page: set[int] = set()
        self._names = 0

    def render(self) -> Fragment:
        recent = set(self._newest_first().values_list("id", flat=True)[:RECENT])
        shown, self._shown = self._shown, recent
        new = sorted(recent - (shown or set()))
        if shown is None or (new and new[0] < max(shown, default=0)) or self._has_a_removed_line():
            self._on_the_page = set(recent)
            self._names = FormerName.generation()
            context = {"lines": _rendered(sorted(recent), self._names), "label": self._label}
            return fragment("chat/log.html#whole", context)
        self._on_the_page.update(new)
        if not new:
            return Fragment("")
        return fragment("chat/log.html#more", {"lines": _rendered(new, self._names)})

    def _has_a_removed_line(self) -> bool:
        if not self._on_the_page:
            return False
        removed = Line.objects.filter(removed_at__isnull=False, pk__gte=min(self._on_the_page))
        return not self._on_the_page.isdisjoint(removed.values_list("id", flat=True))


def _rendered(ids: list[int], names: int) -> list[SafeString]:
    """A line looks the same to all who may see it, so it is rendered once for them all.

    No process's cache needs telling of a change: a removed line's id is never asked for again,
    and a changed screen name changes every key.
    """
    cache, keys = caches["regions"], {line_id: f"line:{names}:{line_id}" for line_id in ids}
    html = cache.get_many(keys.values())
    if missing := [line_id for line_id in ids if keys[line_id] not in html]:
        fresh = {
            keys[line.pk]: render_to_string("chat/line.html", {"line": line})
            for line in Line.objects.filter(pk__in=missing).select_related("author")
        }
        cache.set_many(fresh)
        html |= fresh
    return [html[key] for key in keys.values()]
