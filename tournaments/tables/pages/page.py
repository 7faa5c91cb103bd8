from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from django.template.loader import render_to_string

from tournaments.chat import lines
from tournaments.chat.log import ChatLog
from tournaments.club import clock
from tournaments.live.census import Census
from tournaments.live.pages import LivePage, plain_fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player
from tournaments.tables import talk
from tournaments.tables.models import IN_PLAY, Table, TableState
from tournaments.tables.pages import commands, display, watching
from tournaments.tables.pages.access import admit
from tournaments.tables.playing import hints
from tournaments.tables.playing.loading import snapshot
from tournaments.tables.playing.play import Question
from tournaments.toolkit.columns import fetch


class TablePage(LivePage):
    has_tabs = False
    poll_seconds = 1

    def __init__(self, player: Player, table_id: int) -> None:
        super().__init__(player)
        self.table, self.seat = admit(player, table_id)
        self.table_id: int = table_id
        self.path = self.table.get_absolute_url()
        self._renewed_at: datetime | None = None
        self._chat = ChatLog("Table chat", lambda: talk.seen_from(table_id, self.seat))

    def groups(self) -> list[str]:
        return [*super().groups(), display.group(self.table.pk, self.seat)]

    def regions(self) -> list[Region]:
        shared_as = (lambda: self.table.pk) if self.seat is None else None
        return [
            *super().regions(),
            Region(display.REGION, self._render, shared_as, self._version),
            Region(lines.REGION, self._chat.render, rests_on=self._latest_chat),
            Region("watchers", self._watchers),
        ]

    def still_open(self) -> None:
        if self.seat is not None:
            return
        now = clock.now()
        if self._renewed_at is None or now - self._renewed_at >= watching.RENEW_AFTER:
            watching.renew(self.table.pk, self.player)
            self._renewed_at = now

    def guards_itself(self, message: Mapping[str, str]) -> bool:
        return "version" in message and message.get("action") != "say"

    def act(self, message: Mapping[str, str]) -> str:
        try:
            commands.perform(self.table.pk, self.player, message)
        except Question as question:
            return render_to_string("tables/question.html", {"question": question})
        return ""

    @cached_property
    def may_call_td(self) -> bool:
        seat = self.table.seats.filter(player=self.player).first()
        return seat is not None and self.table.allows_call_td(seat)

    @property
    def offers_hints(self) -> bool:
        seats = self.table.seats.select_related("player")
        return self.seat is not None and hints.is_practice(self.table, seats)

    def _render(self) -> Fragment:
        if self.seat is None:
            return display.for_watchers(self.table_id, self._version())
        return display.render(snapshot(self.table.pk), self.seat)

    def _version(self) -> int:
        if self.is_beating and (known := _versions.as_of(self.as_of).get(self.table_id)):
            return known
        version: int = fetch("SELECT version FROM tables_table WHERE id = %s", self.table_id)[0][0]
        return version

    def _latest_chat(self) -> object:
        # The watchers' room opens to the players when the match is over.
        return talk.latest(self.table_id, self.as_of), self.table_id in _versions.as_of(self.as_of)

    def _watchers(self) -> Fragment:
        count = _watchers.as_of(self.as_of)[self.table_id]
        return plain_fragment("tables/watchers.html", count=count)


@Census
def _versions() -> dict[int, int]:
    unfinished = Table.objects.filter(state__in=(TableState.WAITING, *IN_PLAY))
    return dict(unfinished.values_list("pk", "version"))


@Census
def _watchers() -> Counter[int]:
    return watching.counts()
