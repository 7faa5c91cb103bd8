"""Which tournaments a calendar holds, and how each is known again after it has changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from django.db.models import Count, F, Func, Max, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from tournaments.audit import log
from tournaments.audit.models import Action
from tournaments.club import clock
from tournaments.events.models import Entry, Series, Tournament, TournamentState, Venue
from tournaments.events.scheduling import recurrence
from tournaments.players.models import Player

_LOOK_BACK = timedelta(days=7)
_SERIES_AHEAD = timedelta(days=90)
_CHANGES = ("scheduled", "edited", "delayed", "started-early", "cancelled")


@dataclass(frozen=True)
class Date:
    key: str
    name: str
    starts_at: datetime
    description: str
    place: str
    path: str
    revision: int = 0
    changed_at: datetime | None = None
    is_cancelled: bool = False


def of_the_club() -> list[Date]:
    return [*_dates(_recent_and_coming()), *_still_to_make()]


def of_member(player: Player) -> list[Date]:
    """Those that they have joined, are waiting for, or direct."""
    joined = Entry.objects.filter(player=player, withdrawn=False).values("tournament")
    return _dates(_recent_and_coming().filter(Q(pk__in=joined) | Q(director=player)))


def of_tournament(tournament: Tournament) -> list[Date]:
    return _dates(Tournament.objects.filter(pk=tournament.pk))


def _recent_and_coming() -> QuerySet[Tournament]:
    # Every state is named, because the index on the start begins with the state.
    return Tournament.objects.filter(
        state__in=TournamentState.values, starts_at__gte=clock.wall() - _LOOK_BACK
    )


def _dates(tournaments: QuerySet[Tournament]) -> list[Date]:
    before = Tournament.objects.filter(series=OuterRef("series"), pk__lt=OuterRef("pk"))
    earlier = Subquery(before.values(count=Func(F("pk"), function="COUNT")))
    found = {log.name_of(each): each for each in tournaments.annotate(earlier=earlier)}
    # A tournament keeps no count of its changes, but the audit log has them all.
    changes = Action.objects.filter(subject__in=found, verb__in=_CHANGES).values("subject")
    logged = changes.annotate(count=Count("pk"), last=Max("at"))
    history = {row["subject"]: (row["count"], row["last"]) for row in logged}
    return [
        Date(
            _series_key(each.series_id, each.earlier) if each.series_id else f"event-{each.pk}",
            each.name,
            each.starts_at,
            _describe(each),
            each.get_venue_display(),
            each.get_absolute_url(),
            *history.get(subject, (0, None)),
            is_cancelled=each.state == TournamentState.CANCELLED,
        )
        for subject, each in found.items()
    ]


def _still_to_make() -> Iterator[Date]:
    until = clock.wall() + _SERIES_AHEAD
    for series in Series.objects.filter(next_due__isnull=False).annotate(had=Count("tournaments")):
        ahead = takewhile(lambda each: each.starts_at < until, recurrence.still_to_make(series))
        for number, each in enumerate(ahead, start=series.had):
            yield Date(
                _series_key(series.pk, number),
                each.name,
                each.starts_at,
                f"{each.theme.name}: {each.theme.sentence}\nEntries open later.",
                Venue(series.settings.get("venue", Venue.UPCARD)).label,
                reverse("tournaments"),
            )


def _series_key(series_id: int, number: int) -> str:
    """By its place in the series, so that a date keeps its key once it is a tournament."""
    return f"series-{series_id}-{number}"


def _describe(tournament: Tournament) -> str:
    if tournament.state == TournamentState.CANCELLED:
        return tournament.cancelled_because
    words = f"{tournament.ruleset.name}: {tournament.ruleset.sentence}"
    if minutes := tournament.check_in_minutes:
        words += f"\nCheck in during the {minutes} minutes before the start."
    return words
