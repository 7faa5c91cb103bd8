from django.db import models
from django.urls import reverse

from tournaments.club import clock
from tournaments.club.models import ONLY_ROW
from tournaments.players.models import Player

_OPENING = 600


def _opening_of(text: str) -> str:
    """Cut between words, so that no link is cut in two."""
    if len(text) <= _OPENING:
        return text
    *whole, _ = text[:_OPENING].rsplit(maxsplit=1)
    return "".join(whole) + " …"


class Post(models.Model):
    """A piece of news. Times are wall time."""

    title = models.CharField(max_length=100)
    text = models.TextField(max_length=5000)
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    posted_at = models.DateTimeField(default=clock.wall)
    edited_at = models.DateTimeField(null=True)
    is_pinned = models.BooleanField(default=False)

    class Meta:
        ordering = ["-is_pinned", "-id"]
        indexes = [models.Index(fields=["-is_pinned", "-id"], name="news_in_order")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('news')}#post-{self.pk}"

    @property
    def opening(self) -> str:
        return _opening_of(self.text)


class HouseRules(models.Model):
    id = models.SmallIntegerField(primary_key=True, default=ONLY_ROW)
    text = models.TextField(max_length=20_000, blank=True)
    edited_at = models.DateTimeField(default=clock.wall)

    class Meta:
        verbose_name_plural = "house rules"
        constraints = [
            models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_set_of_house_rules")
        ]

    def __str__(self) -> str:
        return "House rules"

    def get_absolute_url(self) -> str:
        return reverse("house-rules")

    @property
    def opening(self) -> str:
        return _opening_of(self.text)
