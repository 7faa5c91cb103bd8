"""Copies each finished tournament into a `Night`, with its placings and its no-shows."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import chain, count

from django.db.models import Count, Q

from tournaments.club.models import Club
from tournaments.events.models import Entry, Result, Tournament, TournamentState
from tournaments.events.rounds import podium
from tournaments.standings.models import Absence, Night, Placing, Season
from tournaments.standings.upkeep.lease import Lease, batches
from tournaments.tables.models import Ending
from tournaments.toolkit import bulk

_PLACING = ("night", "player", "place", "is_shared", "day", "theme", "people")
_Night = tuple[int, date, str, int]


def copy(lease: Lease, tournament_ids: Sequence[int]) -> None:
    for batch in batches(tournament_ids):
        finished = Tournament.objects.filter(pk__in=batch, state=TournamentState.FINISHED)
        for tournament_id in finished.filter(podium__isnull=True).values_list("pk", flat=True):
            podium.fill_in(tournament_id)
            lease.renew()
        nights = list(_nights(list(finished.values_list("pk", flat=True))))
        placings, absences = list(_placings(nights)), _absences([each[0] for each in nights])
        with lease.writing():
            known = set(Night.objects.filter(pk__in=batch).values_list("pk", "day"))
            Night.objects.filter(pk__in=batch).delete()
            bulk.insert(Night, ("tournament", "day", "theme", "people"), nights)
            bulk.insert(Placing, _PLACING, placings)
            bulk.insert(Absence, ("night", "player"), absences)
            _open_seasons({day for night, day, *_ in nights if (night, day) not in known})


def _nights(tournament_ids: Sequence[int]) -> Iterator[_Night]:
    zone = Club.objects.get().zone
    entrants = Entry.objects.filter(tournament__in=tournament_ids, player__is_house=False)
    entrants = entrants.exclude(seed=None).order_by()
    people = dict(entrants.values_list("tournament").annotate(Count("pk")))
    tournaments = Tournament.objects.filter(pk__in=[pk for pk in people if people[pk] > 1])
    for pk, starts_at, theme in tournaments.values_list("pk", "starts_at", "ruleset_data__name"):
        yield pk, starts_at.astimezone(zone).date(), str(theme), people[pk]


def _placings(nights: list[_Night]) -> Iterator[tuple[object, ...]]:
    ids = [night[0] for night in nights]
    podiums = dict(Tournament.objects.filter(pk__in=ids).values_list("pk", "podium"))
    entrants = Entry.objects.filter(tournament__in=ids, player__is_house=False).order_by()
    people = dict(entrants.values_list("pk", "player"))
    for night, *facts in nights:
        places = podiums[night] or []
        both_earned = len(list(filter(None, places[2:]))) == 2
        for place, entry in enumerate(places, start=1):
            if entry in people:
                yield night, people[entry], place, place > 2 and both_earned, *facts


def _absences(tournament_ids: Sequence[int]) -> set[tuple[int, int]]:
    # A double forfeit with no call is between two who had withdrawn, so it is not an absence.
    neither_came = Q(ending=Ending.DOUBLE_FORFEIT, match__called_at__isnull=False)
    missed = Result.objects.filter(Q(ending=Ending.NO_SHOW) | neither_came, superseded_at=None)
    rows = missed.filter(match__stage__tournament__in=tournament_ids).values_list(
        *("match__stage__tournament", "winner__player"),
        *("match__first__player", "match__second__player"),
    )
    return {
        (night, player)
        for night, winner, *players in rows
        for player in players
        if player not in (winner, None)
    }


def _open_seasons(days: Collection[date]) -> None:
    """Create a year's season for any day outside every season, so points count with no set-up."""
    spans = list(Season.objects.values_list("first_day", "last_day"))
    for year in {day.year for day in days if not any(a <= day <= b for a, b in spans)}:
        names = chain([str(year)], (f"{year} ({number})" for number in count(2)))
        name = next(each for each in names if not Season.objects.filter(name=each).exists())
        Season.objects.create(name=name, first_day=date(year, 1, 1), last_day=date(year, 12, 31))
