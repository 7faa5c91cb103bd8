"""What players add to a case. The case itself is defined beside the result that opens it."""

from django.db import models

from tournaments.club import clock
from tournaments.events.models import LIVE, Case, CaseKind, CaseState, Decision, Party, Ruling
from tournaments.players.models import Player

__all__ = ["LIVE", "Case", "CaseKind", "CaseState", "Decision", "Party", "Ruling"]


class Statement(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="statements")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    is_appeal = models.BooleanField(default=False)
    is_late = models.BooleanField(default=False)
    at = models.DateTimeField(default=clock.wall)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class Screenshot(models.Model):
    """In the database, so that every web process has it and a backup is one file."""

    statement = models.ForeignKey(Statement, models.CASCADE, related_name="screenshots")
    content_type = models.CharField(max_length=16)
    image = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Screenshot {self.pk}"
