from collections.abc import Mapping
from functools import cached_property

from django.template.loader import render_to_string

from tournaments.chat import lines
from tournaments.chat.log import ChatLog
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player
from tournaments.tables import commands, display, talk, watching
from tournaments.tables.access import admit
from tournaments.tables.models import Table
from tournaments.tables.play import Question
from tournaments.tables.sitting import snapshot


class TablePage(LivePage):
    has_tabs = False
    poll_seconds = 1

    def __init__(self, player: Player, table_id: int) -> None:
        super().__init__(player)
        self.table, self.seat = admit(player, table_id)
        self.path = self.table.get_absolute_url()
        self._chat = ChatLog("Table chat", lambda: talk.seen_from(table_id, self.seat))

    def groups(self) -> list[str]:
        return [*super().groups(), display.group(self.table.pk, self.seat)]

    def regions(self) -> list[Region]:
        shared_as = (lambda: self.table.pk) if self.seat is None else None
        return [
            *super().regions(),
            Region(display.REGION, self._render, shared_as, self._version),
            Region(lines.REGION, self._chat.render),
            Region("watchers", self._watchers, shared_as=lambda: self.table.pk),
        ]

    def still_open(self) -> None:
        if self.seat is None:
            watching.renew(self.table.pk, self.player)

    def act(self, message: Mapping[str, str]) -> str:
        try:
            commands.obey(self.table.pk, self.player, message)
        except Question as question:
            return render_to_string("tables/question.html", {"question": question})
        return ""

    @cached_property
    def may_call_td(self) -> bool:
        seat = self.table.seats.filter(player=self.player).first()
        return seat is not None and self.table.takes_a_call_from(seat)

    def _render(self) -> Fragment:
        return display.render(snapshot(self.table.pk), self.seat)

    def _version(self) -> int:
        return Table.objects.values_list("version", flat=True).get(pk=self.table.pk)

    def _watchers(self) -> Fragment:
        count = watching.counts([self.table.pk])[self.table.pk]
        return fragment("tables/watchers.html", {"count": count})
