import hashlib
import secrets

from tournaments.api.models import Key
from tournaments.club import clock
from tournaments.players.models import Player


def make(player: Player) -> str:
    """It cannot be had again. Any earlier key of theirs stops working."""
    key = secrets.token_hex(20)
    fields = {"digest": _digest(key), "made_at": clock.wall()}
    Key.objects.update_or_create(player=player, defaults=fields)
    return key


def cancel(player: Player) -> None:
    Key.objects.filter(player=player).delete()


def holder(key: str) -> Player | None:
    found = Key.objects.filter(digest=_digest(key)).select_related("player").first()
    return (
        found.player if found and found.player.is_active and not found.player.is_shut_out else None
    )


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
