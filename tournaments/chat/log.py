"""The chat as one open page sees it: the recent lines at first, then only the new ones."""

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.chat import lines
from tournaments.chat.models import Line
from tournaments.live.pages import fragment
from tournaments.live.regions import Fragment
from tournaments.players.models import Player

RECENT = 60


class ChatLog:
    def __init__(self, reader: Player) -> None:
        self._reader = reader
        # A set and not a cursor, because on PostgreSQL lines can commit out of order.
        self._shown: set[int] | None = None

    def render(self) -> Fragment:
        recent = set(lines.seen_by(self._reader).values_list("id", flat=True)[:RECENT])
        shown, self._shown = self._shown, recent
        new = _rendered(sorted(recent - (shown or set())))
        if shown is None:
            return fragment("chat/log.html#whole", {"lines": new})
        return fragment("chat/log.html#more", {"lines": new}) if new else Fragment("")


def _rendered(ids: list[int]) -> list[SafeString]:
    """A line looks the same to all who may see it, so it is rendered once for them all."""
    cache = caches["regions"]
    html = cache.get_many([f"line:{line_id}" for line_id in ids])
    if missing := [line_id for line_id in ids if f"line:{line_id}" not in html]:
        fresh = {
            f"line:{line.pk}": render_to_string("chat/line.html", {"line": line})
            for line in Line.objects.filter(pk__in=missing).select_related("author")
        }
        cache.set_many(fresh)
        html |= fresh
    return [html[f"line:{line_id}"] for line_id in ids]
