from django.db import models


class Broadcast(models.Model):
    """Stored with the change that it tells of, so that a process which missed it can find it."""

    groups = models.TextField(help_text="Separated by spaces.")
    regions = models.TextField(help_text="Separated by spaces. Empty for all of them.")

    def __str__(self) -> str:
        return f"Broadcast {self.pk}"
