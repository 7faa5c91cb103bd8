from typing import Any, NoReturn

from django.conf import settings
from django.db import models

from tournaments.club import clock


class AppendOnly(models.QuerySet["Action"]):
    def update(self, **changes: Any) -> NoReturn:
        raise TypeError("The audit log is append-only.")

    def delete(self) -> NoReturn:
        raise TypeError("The audit log is append-only.")

    def bulk_update(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("The audit log is append-only.")

    def bulk_create(self, *args: Any, **options: Any) -> NoReturn:
        """Refused whole, because with `update_conflicts` it overwrites."""
        raise TypeError("The audit log is append-only, one action at a time.")


class Action(models.Model):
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

    objects = AppendOnly.as_manager()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}"

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    @property
    def verb_in_words(self) -> str:
        return "DQ" if self.verb == "dq" else self.verb.replace("-", " ")

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("The audit log is append-only.")
