from django.db import models

from tournaments.club import clock
from tournaments.players.models import Player


class Key(models.Model):
    """Lets a program read what its member can. Only a digest of it is kept."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=clock.wall)

    def __str__(self) -> str:
        return f"API key of {self.player}"
