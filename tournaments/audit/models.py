from typing import Any, NoReturn, TypeVar

from django.conf import settings
from django.db import models

from tournaments.club import clock

M = TypeVar("M", bound=models.Model)


def _refuse(*args: Any, **options: Any) -> NoReturn:
    raise TypeError("This log is append-only.")


class AppendOnlyQuerySet(models.QuerySet[M]):
    update = bulk_update = delete = _refuse


class AppendOnly(models.Model):
    """A row that can be saved once, and never deleted. Give it an `AppendOnlyQuerySet` too."""

    delete = _refuse

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)


class ActionQuerySet(AppendOnlyQuerySet["Action"]):
    # Refused too, because with `update_conflicts` it overwrites.
    bulk_create = _refuse


class Action(AppendOnly):
    """Who did what, when and why. With no actor, Upcard did it by itself.

    Triggers refuse every change to a row. SQLite drops them when a migration rebuilds the table,
    so such a migration must make them again.
    """

    at = models.DateTimeField(default=clock.wall, db_index=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    verb = models.SlugField()
    subject = models.CharField(max_length=80, db_index=True)
    detail = models.TextField(blank=True)
    before = models.TextField(blank=True, help_text="What it changed, in words, as it was.")
    after = models.TextField(blank=True)

    objects = ActionQuerySet.as_manager()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}"

    @property
    def verb_in_words(self) -> str:
        return "DQ" if self.verb == "dq" else self.verb.replace("-", " ")
