"""Who is asking. Every route needs a signed-in member unless it is marked `login_not_required`."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from tournaments.players.models import Player, Role
from tournaments.toolkit.columns import Columns, fetch

_Row = tuple[Any, ...]
# `last_seen` is left out: heartbeats change it, and `confirm` looks for an unchanged row.
_PLAYER = Columns(Player, "player", without=["last_seen"])
_PLAYERS_WITH_SESSIONS = f"""
    SELECT {_PLAYER.sql}, session.session_data, session.session_key, player.id
    FROM (VALUES {{}}) asked
    JOIN django_session session ON session.session_key = asked.column1
    JOIN players_player player ON player.id = asked.column2
    WHERE session.expire_date > %s
"""
_WHO_MAY = {Role.SCOREKEEPER: "a scorekeeper or a TD", Role.TD: "a TD", Role.ADMIN: "an admin"}


def asker(request: HttpRequest, role: Role = Role.MEMBER) -> Player:
    """The signed-in player, who must hold this role or a higher one."""
    player = request.user
    if not isinstance(player, Player):
        raise PermissionDenied("Sign in first.")
    if not player.has_role(role):
        raise PermissionDenied(f"Only {_WHO_MAY[role]} can do that.")
    return player


def player_of_session(session_key: str | None) -> Player | None:
    """Read the player afresh, since a socket outlives sign-outs, new passwords and new roles."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = get_user(request)
    return player if isinstance(player, Player) else None


class SessionWatch:
    """A faster `player_of_session`, for a socket, which checks before every message in or out.

    Django's full check runs again only when the session, the password or a sanction has changed.
    Until then one query is enough.
    """

    def __init__(self, session_key: str | None) -> None:
        self._key = session_key
        self._player: Player | None = None
        self._row: _Row | None = None
        self._verified: tuple[str, str, int] | None = None

    def player(self) -> Player | None:
        return self.confirm(self.read_together([self])[0])

    @staticmethod
    def read_together(watches: Sequence["SessionWatch"]) -> list[_Row | None]:
        """Read each watch's player and session in one query. Pass each row to its `confirm`."""
        pairs = [(each._key, each._player.pk if each._player else None) for each in watches]
        if not (asked := {pair for pair in pairs if pair[1]}):
            return [None] * len(watches)
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        sql = _PLAYERS_WITH_SESSIONS.format(", ".join(["(%s, %s)"] * len(asked)))
        found = {row[-2:]: row for row in fetch(sql, *chain.from_iterable(asked), now)}
        return [found.get(pair) for pair in pairs]

    def confirm(self, row: _Row | None) -> Player | None:
        if row and row == self._row:
            return self._player
        stored = _PLAYER.load(row) if row else None
        proof = (row[-3], stored.password, stored.times_shut_out) if row and stored else None
        if stored and stored.is_active and proof == self._verified:
            self._player, self._row = stored, row
        else:
            self._player, self._row = player_of_session(self._key), None
            self._verified = proof if self._player and self._player == stored else None
        return self._player
