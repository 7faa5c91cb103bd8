from django.db import models


class Pulse(models.Model):
    """When beat, or a queue's worker, was last seen to do its work."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
