from tournaments.calendars.models import Subscription, new_key
from tournaments.players.models import Player


def key_of(player: Player) -> str:
    return Subscription.objects.get_or_create(player=player)[0].key


def replace(player: Player) -> None:
    Subscription.objects.update_or_create(player=player, defaults={"key": new_key()})


def reader(key: str) -> Player | None:
    """Its owner, for as long as they may use the club."""
    player = Player.objects.filter(calendar_subscription__key=key, is_active=True).first()
    return player if player and not player.is_shut_out else None
