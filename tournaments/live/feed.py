"""The database half of a socket or a poll: what its page has been sent, and what it needs next."""

import time
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string
from django.utils import timezone

from gin import Refusal
from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.live.limits import Limit
from tournaments.live.messages import parse_message
from tournaments.live.pages import LivePage, plain_fragment
from tournaments.live.receipts import Receipt
from tournaments.live.regions import Fragment, Mark, Region
from tournaments.players import presence
from tournaments.players.access import SessionWatch
from tournaments.players.models import Player

MESSAGES = Limit("messages", 200, 10, "That is too many presses. Wait a few seconds.", step=10)
_PULSE = '<span id="pulse" data-now="{:.2f}" hidden></span>'


class SignedOut(PermissionDenied):
    pass


class Feed:
    """Each public method but `pulse` checks the session again, and returns the HTML to send."""

    def __init__(self, session_key: str | None, page: type[LivePage], route: dict[str, Any]):
        self._session = SessionWatch(session_key)
        self._just_read: list[Any] = []
        self._clock_behind = 0.0
        self.sent: dict[str, Mark] = {}
        self.on_its_way: dict[str, int] = {}
        """The versions of pushes that wait in a queue, which a heartbeat need not render."""
        self.grounds: dict[str, int] = {}
        """What each region rested on when a heartbeat last looked at it."""
        self.page = page(self._player(), **route)
        self._time_zone = ZoneInfo(Club.objects.get().time_zone)

    @staticmethod
    def read_sessions(feeds: Sequence["Feed"]) -> list[Any]:
        """In one query. Give each its own, by `session_is`, just before it is asked anything."""
        return SessionWatch.read_together([feed._session for feed in feeds])

    def session_is(self, reading: Any) -> None:
        self._just_read = [reading]

    def catch_up(self, as_of: float, names: Collection[str]) -> str:
        """Whichever of these regions now differ from what the page has."""
        with self._signed_in():
            return self._changes(as_of, names)

    def heartbeat(self, as_of: float, *, is_polled: bool = False) -> str:
        with self._signed_in():
            self.page.still_open()
            self.page.as_of, self.page.is_beating = as_of, not is_polled
            html = "".join(self._if_moved(region, as_of) for region in self.page.regions())
            now = clock.now().timestamp()
            self._clock_behind = time.time() - now
            return html + _PULSE.format(now)

    def pulse(self) -> str:
        """Only the time, by the last heartbeat's reckoning. It asks the database nothing."""
        return _PULSE.format(time.time() - self._clock_behind)

    def pushed(self, name: str, fragment: Fragment) -> str:
        self._player()
        return self._if_new(name, fragment)

    def answer(self, text: str | None) -> str:
        with self._signed_in():
            player_id = self.page.player.pk
            presence.renew(player_id)
            receipt = Receipt(player_id, "")
            try:
                message = parse_message(text)
                receipt = Receipt(player_id, message.get("press", ""))
                MESSAGES.count(player_id)
                return receipt.html + self._act_once(message, receipt)
            except Refusal as refusal:
                notice = render_to_string("live/parts.html#refusal", {"refusal": refusal})
                # The press may have been made on a table that had moved on.
                versioned = [region.name for region in self.page.regions() if region.version]
                return receipt.html + self._changes(time.time(), versioned) + notice

    def _act_once(self, message: dict[str, str], receipt: Receipt) -> str:
        guarded = self.page.guards_itself(message)
        if receipt.was_given(here_only=guarded):
            return ""
        try:
            reply = self.page.act(message)
        except Refusal:
            if guarded and receipt.was_given():
                return ""
            raise
        # A reply is a question: nothing was done, and a second copy should be asked it too.
        if not reply:
            receipt.remember(at_once=not guarded)
        return reply

    @contextmanager
    def _signed_in(self) -> Iterator[None]:
        self.page.player = self._player()
        with timezone.override(self._time_zone):
            yield

    def _player(self) -> Player:
        session, readings = self._session, self._just_read
        player = session.confirm(readings.pop()) if readings else session.player()
        if player is None:
            raise SignedOut
        return player

    def _changes(self, as_of: float, names: Collection[str]) -> str:
        self.page.as_of, self.page.is_beating = as_of, False
        wanted = [region for region in self.page.regions() if region.name in names]
        for region in wanted:
            self.grounds.pop(region.name, None)
        return "".join(
            (self._if_moved if region.blank else self._if_changed)(region, as_of)
            for region in wanted
        )

    def _if_moved(self, region: Region, as_of: float) -> str:
        if region.rests_on is None:
            return self._if_changed(region, as_of)
        facts = region.rests_on()
        grounds = zlib.crc32(repr(facts).encode()) if facts else 0
        if grounds == self.grounds.get(region.name):
            return ""
        if not facts and region.blank:
            html = self._if_new(region.name, plain_fragment(region.blank))
        else:
            html = self._if_changed(region, as_of)
        self.grounds[region.name] = grounds
        return html

    def _if_changed(self, region: Region, as_of: float) -> str:
        sent = self.sent.get(region.name)
        coming = self.on_its_way.get(region.name, 0) if self.page.is_beating else 0
        if sent and region.version and region.version() <= max(sent.version, coming):
            return ""
        return self._if_new(region.name, region.as_of(as_of))

    def _if_new(self, name: str, fragment: Fragment) -> str:
        sent, mark = self.sent.get(name), fragment.mark
        if sent and (mark == sent or mark.version < sent.version):
            return ""
        self.sent[name] = mark
        return fragment.html
