"""A live page describes itself once, for its first HTTP response, its socket and its polls."""

import time
from collections.abc import Callable, Hashable, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from gin import Refusal
from tournaments.club import clock
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player
from tournaments.toolkit import broadcast


class LivePage:
    """Any signed-in page: it keeps the player present and shows what every page shows.

    A subclass's constructor takes its route's arguments, and may raise Http404 or
    PermissionDenied.
    """

    on_every_page: ClassVar[list[Callable[["LivePage"], Region]]] = []
    """Later apps add to this when they load."""

    path = "/"
    has_tabs = True
    poll_seconds = 3
    """How often it asks for news where sockets are blocked."""
    table_id: int | None = None

    def __init__(self, player: Player) -> None:
        self.player = player
        self.as_of = time.time()
        """How fresh a census must be, for the regions that are being rendered."""
        self.is_beating = False
        """Then a broadcast has brought any move already, and a census is fresh enough."""

    @property
    def socket_path(self) -> str:
        return f"/ws{self.path}"

    @property
    def poll_path(self) -> str:
        return f"/poll{self.path}"

    def groups(self) -> list[str]:
        return [broadcast.player_group(self.player.pk)]

    def regions(self) -> list[Region]:
        return list(self._on_every_page)

    @cached_property
    def _on_every_page(self) -> list[Region]:
        return [region_for(self) for region_for in self.on_every_page]

    def still_open(self) -> None:
        """Called at each heartbeat and each poll."""

    def act(self, message: Mapping[str, str]) -> str:
        """Do what the page asked, and return any HTML meant for that page alone."""
        raise Refusal("That message has no action that this page knows.")

    def guards_itself(self, message: Mapping[str, str]) -> bool:
        """Whether doing this twice would be refused, or change nothing."""
        return False

    def first_html(self) -> dict[str, SafeString]:
        """Each region by name. It is safe because it comes from escaped templates."""
        moment = self.as_of = time.time()
        return {
            region.name: mark_safe((_blank_of(region) or region.as_of(moment)).html)
            for region in self.regions()
        }

    @staticmethod
    def now() -> datetime:
        return clock.now()


def fragment(template: str, context: Mapping[str, Any]) -> Fragment:
    return Fragment(render_to_string(template, dict(context)))


@lru_cache(maxsize=8192)
def plain_fragment(template: str, **values: Hashable) -> Fragment:
    """Rendered once for these values, so they must be plain ones. A model compares by id alone."""
    return fragment(template, values)


def _blank_of(region: Region) -> Fragment | None:
    """Most banners are empty, and a census says so more cheaply than their own queries."""
    if region.blank and region.rests_on and not region.rests_on():
        return plain_fragment(region.blank)
    return None
