"""The chat as one open page sees it: the recent lines at first, then only the new ones."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.chat.models import Line
from tournaments.live.regions import NOTHING, Fragment, fragment, plain_fragment, shared
from tournaments.players.models import FormerName
from tournaments.toolkit import memory

RECENT = 60
SPOKEN = 20
"""So many of the members' own lines stay in the lobby, though a round's calls outnumber them."""
_FURTHEST_BACK = 1000
"""In lines. Without it, a lobby where nobody speaks would have its whole history read."""
_LATEST_REMOVED = 1000


class ChatLog:
    def __init__(self, label: str, newest_first: Callable[[], QuerySet[Line]]) -> None:
        self._label = label
        self._newest_first = newest_first
        # A set and not a cursor, because on PostgreSQL lines can commit out of order.
        self._shown: set[int] | None = None
        # A page that stays open holds more lines than the recent ones.
        self._on_the_page: set[int] = set()
        self._names = 0

    def render(self, as_of: float, recent: Collection[int] | None = None) -> Fragment:
        """A caller that has the recent ids at hand spares this page a query of its own."""
        if recent is None:
            recent = list(self._newest_first().values_list("id", flat=True)[:RECENT])
        shown, self._shown = self._shown, set(recent)
        new = sorted(self._shown - (shown or set()))
        is_out_of_order = new and shown and new[0] < max(shown)
        if shown is None or is_out_of_order or self._has_a_removed_line(as_of):
            self._on_the_page = set(recent)
            self._names = shared("names", as_of, FormerName.generation)
            context = {"lines": _rendered(sorted(recent), self._names), "label": self._label}
            return fragment("chat/log.html#whole", context)
        self._on_the_page.update(new)
        if not new:
            return NOTHING
        return plain_fragment("chat/log.html#more", lines=_rendered(new, self._names))

    def _has_a_removed_line(self, as_of: float) -> bool:
        return not self._on_the_page.isdisjoint(shared("removed lines", as_of, _removed))


def recent_in_the_lobby(player_id: int, as_of: float) -> list[int]:
    """The ids of the newest of `lines.seen_by`, from queries that serve all readers."""
    lobby = shared("lobby lines", as_of, _lobby)
    private = (line for recipient, line in lobby.private if recipient == player_id)
    return sorted({*sorted((*lobby.public, *private))[-RECENT:], *lobby.spoken})


class _Lobby(NamedTuple):
    public: list[int]
    spoken: list[int]
    private: list[tuple[int | None, int]]


def _lobby() -> _Lobby:
    shown = Line.objects.filter(room="lobby", removed_at=None).order_by("-id")
    authors = dict(shown.filter(recipient=None).values_list("id", "author")[:RECENT])
    oldest = min(authors) if len(authors) == RECENT else 0
    spoken = [line_id for line_id, author in authors.items() if author][:SPOKEN]
    if oldest and len(spoken) < SPOKEN:
        earlier = shown.filter(id__range=(oldest - _FURTHEST_BACK, oldest - 1)).exclude(author=None)
        spoken += earlier.values_list("id", flat=True)[: SPOKEN - len(spoken)]
    private = shown.filter(id__gt=oldest).exclude(recipient=None).values_list("recipient", "id")
    return _Lobby(list(authors), spoken, list(private))


def _removed() -> frozenset[int]:
    removed = Line.objects.filter(removed_at__isnull=False).order_by("-id")
    return frozenset(removed.values_list("id", flat=True)[:_LATEST_REMOVED])


def _rendered(ids: list[int], names: int) -> tuple[SafeString, ...]:
    """A line looks the same to all who may see it, so it is rendered once for them all.

    No process needs telling of a change: a removed line's id is never asked for again,
    and a changed screen name changes every key.
    """
    html = {line_id: memory.recall(("line", names, line_id)) for line_id in ids}
    if missing := [line_id for line_id in ids if html[line_id] is None]:
        for line in Line.objects.filter(pk__in=missing).select_related("author"):
            html[line.pk] = render_to_string("chat/line.html", {"line": line})
            memory.keep(("line", names, line.pk), html[line.pk])
    return tuple(filter(None, html.values()))
