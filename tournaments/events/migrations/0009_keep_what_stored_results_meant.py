"""Stored results keep the meaning that they had, so that no finished event changes its order."""

from typing import Any

from django.db import migrations
from django.db.models import CharField, Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat


def fill_in(apps: Any, schema_editor: Any) -> None:
    results, matches, entries, tournaments = (
        apps.get_model("events", name).objects
        for name in ("Result", "Match", "Entry", "Tournament")
    )
    unplayed = ("bye", "walkover", "no-show", "double-forfeit")
    results.filter(ending__in=unplayed).update(was_played=False)
    entries.filter(removed=True).update(barred=True)
    tournaments.filter(state="finished").update(leavers_keep_titles=False)

    # Nothing says who met in a match before it was voided, so those results name only a winner.
    voided_since = apps.get_model("audit", "Action").objects.filter(
        verb="voided",
        subject=Concat(Value("events.match:"), Cast(OuterRef("match"), CharField())),
        at__gte=OuterRef("at"),
    )
    may_be_others = Exists(voided_since) | Q(ending__in=("bye", "walkover"))
    its_match = matches.filter(pk=OuterRef("match"))
    results.filter(Q(superseded_at=None) | ~may_be_others).update(
        first=Subquery(its_match.values("first")), second=Subquery(its_match.values("second"))
    )
    earliest = results.filter(match=OuterRef("match"), first=OuterRef("first")).order_by("pk")
    results.update(ended_at=Coalesce(Subquery(earliest.values("at")[:1]), "at"))


class Migration(migrations.Migration):
    dependencies = [("events", "0008_who_played_and_who_is_barred"), ("audit", "0003_append_only")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
