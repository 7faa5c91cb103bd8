"""The database half of a socket or a poll: what its page has been sent, and what it needs next."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string
from django.utils import timezone

from gin import Refusal
from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.live.messages import parse_message
from tournaments.live.pages import LivePage
from tournaments.live.receipts import Receipt
from tournaments.live.regions import Fragment, Mark
from tournaments.players import presence
from tournaments.players.access import SessionWatch
from tournaments.players.models import Player


class SignedOut(PermissionDenied):
    pass


class Feed:
    """Each public method checks the session again, and returns the HTML to send."""

    def __init__(self, session_key: str | None, page: type[LivePage], route: dict[str, Any]):
        self._session = SessionWatch(session_key)
        self.sent: dict[str, Mark] = {}
        self.page = page(self._player(), **route)
        self._time_zone = Club.objects.get().time_zone

    def catch_up(self, as_of: float, names: Collection[str]) -> str:
        """Whichever of these regions now differ from what the page has."""
        with self._signed_in():
            return self._changes(as_of, names)

    def heartbeat(self, as_of: float) -> str:
        with self._signed_in():
            self.page.still_open()
            pulse = render_to_string("live/parts.html#pulse", {"now": clock.now()})
            return self._changes(as_of, None) + pulse

    def pushed(self, name: str, fragment: Fragment) -> str:
        with self._signed_in():
            return self._if_new(name, fragment)

    def answer(self, text: str | None) -> str:
        with self._signed_in():
            presence.renew(self.page.player.pk)
            receipt = Receipt(self.page.player.pk, "")
            try:
                message = parse_message(text)
                receipt = Receipt(self.page.player.pk, message.get("press", ""))
                return receipt.html + self._act_once(message, receipt)
            except Refusal as refusal:
                notice = render_to_string("live/parts.html#refusal", {"refusal": refusal})
                return receipt.html + self._changes(time.time(), None) + notice

    def _act_once(self, message: dict[str, str], receipt: Receipt) -> str:
        if receipt.was_given():
            return ""
        reply = self.page.act(message)
        # A reply is a question: nothing was done, and a second copy should be asked it too.
        if not reply:
            receipt.remember()
        return reply

    @contextmanager
    def _signed_in(self) -> Iterator[None]:
        self.page.player = self._player()
        with timezone.override(self._time_zone):
            yield

    def _player(self) -> Player:
        player = self._session.player()
        if player is None:
            raise SignedOut
        return player

    def _changes(self, as_of: float, names: Collection[str] | None) -> str:
        html = ""
        for region in self.page.regions():
            if names is not None and region.name not in names:
                continue
            sent = self.sent.get(region.name)
            if not (sent and region.version and region.version() <= sent.version):
                html += self._if_new(region.name, region.as_of(as_of))
        return html

    def _if_new(self, name: str, fragment: Fragment) -> str:
        sent, mark = self.sent.get(name), fragment.mark
        if sent and (mark == sent or mark.version < sent.version):
            return ""
        self.sent[name] = mark
        return fragment.html
