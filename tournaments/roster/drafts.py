"""Keeps a roster between its upload and its import."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.players.models import Player
from tournaments.roster.models import Draft
from tournaments.roster.reading.sheet import Sheet

KEPT_FOR = timedelta(days=1)


@transaction.atomic
def keep(admin: Player, sheet: Sheet, source: str, pasted: str) -> Draft:
    """Under a new id, so that a preview still open in another tab cannot import these rows."""
    Club.lock()
    Draft.objects.filter(admin=admin).delete()
    return Draft.objects.create(
        admin=admin,
        source=source,
        rows=sheet.rows,
        notes=sheet.notes,
        separator=sheet.separator,
        pasted=pasted,
    )


def of(admin: Player) -> QuerySet[Draft]:
    return Draft.objects.filter(admin=admin, made_at__gte=clock.wall() - KEPT_FOR)


def forget_old() -> None:
    Draft.objects.filter(made_at__lt=clock.wall() - KEPT_FOR).delete()
