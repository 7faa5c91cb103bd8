"""Who is asking. Every route needs a signed-in member unless it is marked `login_not_required`."""

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from tournaments.players.models import Player, Role

# By hand, because building even this query with the ORM takes several times as long as running it.
_PLAYER_WITH_SESSION = """
    SELECT player.*, session.session_data FROM players_player player, django_session session
    WHERE player.id = %s AND session.session_key = %s AND session.expire_date > %s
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
    """Read afresh, since a socket outlives sign-outs, new passwords and changes of role."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = get_user(request)
    return player if isinstance(player, Player) else None


class SessionWatch:
    """`player_of_session` for a socket, which asks before every message in either direction.

    One query serves for as long as the session and the password are those that Django last passed.
    """

    def __init__(self, session_key: str | None) -> None:
        self._key = session_key
        self._player_id: int | None = None
        self._passed: tuple[str, str, int] | None = None

    def player(self) -> Player | None:
        stored = self._stored()
        proof = None
        if stored:
            proof = (vars(stored)["session_data"], stored.password, stored.times_shut_out)
        if stored and stored.is_active and proof == self._passed:
            return stored
        player = player_of_session(self._key)
        self._player_id = player.pk if player else None
        self._passed = proof if player and player == stored else None
        return player

    def _stored(self) -> Player | None:
        if self._player_id is None:
            return None
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        rows = Player.objects.raw(_PLAYER_WITH_SESSION, [self._player_id, self._key, now])
        return next(iter(rows), None)
