"""A page sends a press again until it has a receipt, so a press is neither lost nor done twice."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from django.core.cache import caches
from django.db import close_old_connections, connection, transaction
from django.template.loader import render_to_string
from redis import RedisError

from gin import Refusal
from tournaments.live.feed import Feed
from tournaments.live.limits import MESSAGES
from tournaments.live.regions import Fragment

LARGEST = 4096
_REMEMBERED_SECONDS = 15 * 60


class Press:
    def __init__(self, feed: Feed, text: str | None) -> None:
        self.feed, self._text = feed, text
        self.message: dict[str, str] = {}
        self.outcome: str | Exception | None = None
        """Once it has been tried: the page's reply, a refusal or a fault."""
        self.regions: dict[str, Fragment] = {}
        self.receipt = self.key = ""

    def read(self) -> None:
        try:
            self.message = parse_message(self._text)
            player_id, name = self.feed.page.player.pk, self.message.get("press", "")
            # A message with no name, or an odd one, is simply done and gets no receipt.
            if re.fullmatch(r"[a-z0-9]{1,32}", name):
                self.receipt, self.key = f"<!--received {name}-->", f"press:{player_id}:{name}"
            MESSAGES.count(player_id)
        except Refusal as refusal:
            self.outcome = refusal

    @property
    def guards_itself(self) -> bool:
        return self.feed.page.guards_itself(self.message)

    def act(self) -> None:
        try:
            with self.feed.for_its_reader():
                is_a_copy = not self.guards_itself and self._was_done()
                self.outcome = "" if is_a_copy else self.feed.page.act(self.message)
        except Refusal as refusal:
            self.outcome = "" if self._was_done() else refusal

    def finish(self) -> None:
        if self.outcome is None:
            self.act()
        if isinstance(self.outcome, Refusal):
            self.regions = self.feed.page.after_a_refusal()
            self.outcome = render_to_string("live/parts.html#refusal", {"refusal": self.outcome})

    def _was_done(self) -> bool:
        return bool(self.key) and caches["live"].has_key(self.key)


def answer(presses: Sequence[Press]) -> None:
    """Give each its outcome, which is on disk when this returns."""
    for press in presses:
        press.read()
    _commit_together([each for each in presses if each.outcome is None and each.guards_itself])
    done = {}
    for press in presses:
        try:
            press.finish()
        except Exception as error:
            press.outcome = error
            close_old_connections()
        # Any reply is a question or a refusal, and a second copy should be given it too.
        if press.key and press.outcome == "":
            done[press.key] = True
    # They are done, and must get their receipts whatever becomes of this.
    with suppress(RedisError):
        caches["live"].set_many(done, _REMEMBERED_SECONDS)


def _commit_together(moves: Sequence[Press]) -> None:
    """One wait for the disk serves them all. If any fails, each is left to be tried alone."""
    if len(moves) < 2:
        return
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                # One table that is locked elsewhere must not keep the others locked.
                with connection.cursor() as cursor:
                    cursor.execute("SET LOCAL lock_timeout = '200ms'")
            with moves[0].feed.page.ready_for([move.feed.page for move in moves]):
                for move in moves:
                    move.act()
    except Exception:
        close_old_connections()
        for move in moves:
            move.outcome = None


def parse_message(text: str | None) -> dict[str, str]:
    """The fields of a form, as htmx sends them. Anything but text and numbers is dropped."""
    if text is None:
        raise Refusal("That message was not text.")
    if len(text.encode(errors="replace")) > LARGEST:
        raise Refusal(f"That message was too long: the limit is {LARGEST // 1024} KB.")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("That message could not be read: it is not a JSON object.")
    return {key: str(value) for key, value in message.items() if isinstance(value, str | int)}
