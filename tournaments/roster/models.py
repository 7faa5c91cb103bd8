from django.conf import settings
from django.db import models

from tournaments.club import clock
from tournaments.roster.reading.sheet import Row, Sheet


class Link(models.Model):
    """Lets one player set a password, once. Only a digest of its key is kept."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Empty if it was made at the command line.",
    )
    digest = models.CharField(max_length=64, unique=True)
    account_mark = models.CharField(max_length=64, help_text="Of the account as it then was.")
    expires_at = models.DateTimeField(help_text="In wall time.")

    def __str__(self) -> str:
        return f"Link for {self.player}"


class Draft(models.Model):
    """The rows that an admin is previewing, so that the file need not be sent again."""

    admin = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    source = models.CharField(max_length=255)
    rows = models.JSONField()
    notes = models.JSONField()
    separator = models.CharField(max_length=1, blank=True)
    pasted = models.TextField(blank=True)
    made_at = models.DateTimeField(default=clock.wall)

    def __str__(self) -> str:
        return self.source

    def sheet(self) -> Sheet:
        return Sheet([Row(*row) for row in self.rows], tuple(self.notes), self.separator)
