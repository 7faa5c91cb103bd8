from typing import Any, NoReturn

from django.conf import settings
from django.db import models

from tournaments.club import clock


class AppendOnly(models.QuerySet["Action"]):
    def update(self, **changes: Any) -> NoReturn:
        raise TypeError("The audit log is append-only.")

    def delete(self) -> NoReturn:
        raise TypeError("The audit log is append-only.")


class Action(models.Model):
    """Who did what, when and why. With no actor, Upcard did it by itself."""

    at = models.DateTimeField(default=clock.wall, db_index=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    verb = models.SlugField()
    subject = models.CharField(max_length=80, db_index=True)
    detail = models.TextField(blank=True)
    before = models.TextField(blank=True, help_text="What it changed, in words, as it was.")
    after = models.TextField(blank=True)

    objects = AppendOnly.as_manager()

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}"

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    @property
    def verb_in_words(self) -> str:
        return self.verb.replace("-", " ")

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("The audit log is append-only.")
