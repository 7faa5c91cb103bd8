"""What happened to a tournament table's connections and clocks, as evidence. It names no card."""

from datetime import timedelta

from django.template.defaultfilters import pluralize

from tournaments.club import clock
from tournaments.tables.models import Note, Table


def of(table: Table) -> list[Note]:
    """Oldest first."""
    return list(table.notes.order_by("pk"))


def write(table: Table, texts: list[str]) -> None:
    if texts and not table.casual:
        at = clock.wall()
        Note.objects.bulk_create(Note(table=table, at=at, text=text) for text in texts)


def how_long(span: timedelta) -> str:
    minutes, seconds = divmod(max(0, round(span.total_seconds())), 60)
    parts = [(minutes, "minute"), (seconds, "second")]
    words = [f"{count} {unit}{pluralize(count)}" for count, unit in parts if count]
    return " ".join(words) or "0 seconds"
