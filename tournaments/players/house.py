"""The club's house players: computer opponents with no login."""

from collections.abc import Iterator
from itertools import count, islice

from django.contrib.auth.hashers import make_password

from tournaments.players import names
from tournaments.players.models import Player

_PLANTS = "Acorn Bramble Clover Daisy Elder Fern Gorse Heather Ivy Juniper Kelp Lupin Moss Nettle"


def house_players(how_many: int) -> list[Player]:
    """The first `how_many` house players. Any that do not exist yet are created."""
    return list(islice(_every_house_player(), how_many))


def _every_house_player() -> Iterator[Player]:
    for lap in count(1):
        for plant in _PLANTS.split():
            name = f"{plant} Bot" if lap == 1 else f"{plant} Bot {lap}"
            player, _ = Player.objects.get_or_create(
                name_key=names.key_of(name),
                defaults={"name": name, "is_house": True, "password": make_password(None)},
            )
            if player.is_house:
                yield player
