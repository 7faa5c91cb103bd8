from django.db import models

from tournaments.rulesets.models import ClubTheme


class Sample(models.Model):
    """Matches that house players have played by a theme. Changing the theme begins a new one."""

    theme = models.OneToOneField(ClubTheme, models.CASCADE, related_name="sample")
    played = models.PositiveSmallIntegerField(default=0)
    matches = models.JSONField(default=list, help_text="A tally of each.")

    def __str__(self) -> str:
        return f"Sample of theme {self.theme_id}"
