from django.db import models
from django.urls import reverse

from tournaments.rulesets.ruleset import RuleSet, from_data

LONGEST_NAME = 40


class ThemeState(models.TextChoices):
    DRAFT = "draft"
    PUBLISHED = "published"
    RETIRED = "retired"


class ClubTheme(models.Model):
    """A theme that a TD composed. Once published it never changes, so its rules page stays true."""

    slug = models.SlugField(max_length=60, unique=True)
    ruleset_data = models.JSONField()
    state = models.CharField(max_length=16, choices=ThemeState, default=ThemeState.DRAFT)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.ruleset.name

    def get_absolute_url(self) -> str:
        return reverse("club-theme", args=[self.pk])

    @property
    def ruleset(self) -> RuleSet:
        return from_data(self.ruleset_data)

    @property
    def is_draft(self) -> bool:
        return self.state == ThemeState.DRAFT
