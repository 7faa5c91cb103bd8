from django.db import models
from django.utils.crypto import get_random_string

from tournaments.players.models import Player


def new_key() -> str:
    return get_random_string(32)


class Subscription(models.Model):
    """The secret in a member's calendar addresses, which calendar programs read with no session."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="calendar_subscription")
    key = models.CharField(max_length=32, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"{self.player}’s calendar"
