"""Who is asking. Every route needs a signed-in member unless it is marked `login_not_required`."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from tournaments.players.models import Player, Role
from tournaments.toolkit import bulk

# `last_seen` is left out, because every heartbeat changes it.
_PLAYER = bulk.Columns(Player, "player", without=["last_seen"])
_PLAYERS_WITH_SESSIONS = f"""
    SELECT session.session_key, session.session_data, {_PLAYER.sql}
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


class SessionWatch:
    """Who a live page's session belongs to, as of the last `check_sessions`."""

    def __init__(self, key: str | None) -> None:
        # A cookie that PostgreSQL cannot take would fail the query for every page in its batch.
        self.key, self.player_id = key if key and key.isalnum() else "", 0
        self.has_ended = False
        self.checked: tuple[Any, Player | None] = None, None
        """What was stored at the last change, and who that showed to be signed in."""

    @property
    def player(self) -> Player | None:
        return None if self.has_ended else self.checked[1]


def check_sessions(watches: Sequence[SessionWatch]) -> None:
    """Read them afresh in one query, since a page outlives sign-outs, passwords and roles."""
    if not watches:
        return
    if new := [watch for watch in watches if not watch.player_id]:
        stored = Session.objects.in_bulk([watch.key for watch in new])
        for watch in (watch for watch in new if watch.key in stored):
            watch.player_id = int(stored[watch.key].get_decoded().get(SESSION_KEY, 0))
    asked = [value for watch in watches for value in (watch.key, watch.player_id)]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    sql = _PLAYERS_WITH_SESSIONS.format(", ".join(["(%s, %s)"] * len(watches)))
    found = {row[0]: row for row in bulk.fetch(sql, *asked, now)}
    for watch in watches:
        if (row := found.get(watch.key)) and row != watch.checked[0]:
            watch.checked = row, _signed_in(row[1], _PLAYER.load(row[2:]))
        # Once ended it stays so, though another thread may yet bring an older reading.
        if row is None or watch.checked[1] is None:
            watch.has_ended = True


def _signed_in(session_data: str, player: Player) -> Player | None:
    """The test that Django's `get_user` makes, without its two queries for every page."""
    session = SessionStore().decode(session_data)
    proof, is_theirs = session.get(HASH_SESSION_KEY), session.get(SESSION_KEY) == str(player.pk)
    is_proved = proof and constant_time_compare(proof, player.get_session_auth_hash())
    return player if is_theirs and is_proved and player.is_active else None
