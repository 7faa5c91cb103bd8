from django.db import models

from tournaments.club import clock
from tournaments.players.models import Player


class Kind(models.TextChoices):
    CHAT = "chat"
    CALL = "call"
    CLOCK = "clock"
    REPORT = "report"
    CHAMPION = "champion"
    NOTICE = "notice"


class Line(models.Model):
    """A member's words, or Upcard's. With a recipient, nobody else sees it."""

    room = models.SlugField(default="lobby", db_index=False)
    at = models.DateTimeField(default=clock.wall)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.CHAT)
    author = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    recipient = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    heading = models.CharField(max_length=120, blank=True)
    text = models.TextField()
    about = models.JSONField(default=list, help_text="Ids of the players it is highlighted for.")
    offers = models.JSONField(default=list, help_text="Buttons, each as [label, path to post to].")
    removed_at = models.DateTimeField(null=True, help_text="From then only staff can read it.")

    class Meta:
        indexes = [
            models.Index(fields=["room", "id"], name="lines_by_room"),
            models.Index(
                fields=["id"], condition=models.Q(removed_at__isnull=False), name="removed_lines"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()
