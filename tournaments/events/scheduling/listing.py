from django.db.models import Func, OuterRef, QuerySet, Subquery

from tournaments.events.models import Entry, Tournament, TournamentState
from tournaments.players.models import Player

AHEAD = (TournamentState.SCHEDULED, TournamentState.RUNNING)


def ahead() -> QuerySet[Tournament]:
    """Under way or still to start, soonest first."""
    return _listed().filter(state__in=AHEAD).order_by("starts_at", "pk")


def past() -> QuerySet[Tournament]:
    return _listed().exclude(state__in=AHEAD).order_by("-ended_at", "-pk")


def joined_by(player: Player) -> list[int]:
    entries = Entry.objects.filter(player=player, withdrawn=False, tournament__state__in=AHEAD)
    return sorted(entries.values_list("tournament", flat=True))


def waited_for_by(player: Player) -> list[int]:
    entries = Entry.objects.filter(player=player, waiting=True, tournament__state__in=AHEAD)
    return sorted(entries.values_list("tournament", flat=True))


def _listed() -> QuerySet[Tournament]:
    # A subquery, because a join would count every tournament's entries before taking a page.
    entries = Entry.objects.filter(tournament=OuterRef("pk"), waiting=False).order_by()
    players = Subquery(entries.annotate(count=Func("pk", function="COUNT")).values("count"))
    return Tournament.objects.select_related("champion").annotate(players=players)
