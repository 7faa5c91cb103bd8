from django.db import models

from tournaments.players.models import Player


class Repeat(models.TextChoices):
    DAILY = "daily", "Every day"
    WEEKLY = "weekly", "Every week"
    MONTHLY = "monthly", "Every month, on that weekday"
    MONTHLY_BY_DATE = "monthly-by-date", "Every month, on that date"


class Series(models.Model):
    """A pattern for tournaments. Its day and time are local, so they hold across clock changes."""

    repeat = models.CharField(max_length=16, choices=Repeat)
    first_day = models.DateField()
    last_day = models.DateField(null=True)
    time = models.TimeField()
    time_zone = models.CharField(max_length=64)
    themes = models.JSONField(help_text="Slugs, taken in turn.")
    name = models.CharField(max_length=60, blank=True, help_text="Empty: named for day and theme.")
    director = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    format = models.CharField(max_length=32)
    house = models.PositiveSmallIntegerField(default=0)
    length = models.JSONField(help_text="The table options that replace each theme's own.")
    settings = models.JSONField(help_text="Tournament fields, by name.")
    made = models.PositiveIntegerField(default=0, help_text="How many dates have been dealt with.")
    next_due = models.DateTimeField(
        null=True, db_index=True, help_text="When to make the next. Null once it has stopped."
    )

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"{self.name or 'Series'}: {self.get_repeat_display().lower()}"
