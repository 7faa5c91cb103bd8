"""Who is asking. Every route needs a signed-in member unless it is marked `login_not_required`."""

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tournaments.players.models import Player, Role


def asker(request: HttpRequest, role: Role = Role.MEMBER) -> Player:
    """The signed-in player, who must hold this role or a higher one."""
    player = request.user
    if not isinstance(player, Player):
        raise PermissionDenied("Sign in first.")
    if not player.has_role(role):
        raise PermissionDenied(f"Only {'an admin' if role is Role.ADMIN else 'a TD'} can do that.")
    return player


def player_of_session(session_key: str | None) -> Player | None:
    """Read afresh, since a socket outlives sign-outs, new passwords and changes of role."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = get_user(request)
    return player if isinstance(player, Player) else None
