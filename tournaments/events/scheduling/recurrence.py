"""Series: the dates that they fall on, and making each tournament a while before its day."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from dateutil import rrule
from django.db import transaction
from django.db.models import QuerySet

from gin import Refusal
from tournaments.audit import log
from tournaments.club import clock
from tournaments.events import staff_log
from tournaments.events.formats import NAMES
from tournaments.events.models import Repeat, Series, Tournament, TournamentState
from tournaments.events.scheduling import planning
from tournaments.players.models import Player
from tournaments.rulesets import catalogue
from tournaments.rulesets.ruleset import RuleSet

_MADE_AHEAD = {Repeat.DAILY: timedelta(days=3), Repeat.WEEKLY: timedelta(days=15)}
_MONTHLY_MADE_AHEAD = timedelta(days=36)


@dataclass(frozen=True)
class Occasion:
    """One date of a series."""

    starts_at: datetime
    theme: RuleSet
    name: str


def default_name(day: date, theme: RuleSet) -> str:
    return f"{day:%A} {theme.name}"[:60]


def start_on(day: date, at: time, zone: str) -> datetime:
    """A time that the clocks skip becomes an hour later, and one that they repeat is its first."""
    return datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC)


def still_to_make(series: Series) -> Iterator[Occasion]:
    known = catalogue.ever_offered()
    # A theme's package may have been removed since the series began.
    rotation = [known[slug] for slug in series.themes if slug in known]
    if not rotation:
        return
    for number, day in islice(enumerate(_days(series)), series.made, None):
        theme = rotation[number % len(rotation)].with_options(series.length)
        starts_at = start_on(day, series.time, series.time_zone)
        yield Occasion(starts_at, theme, series.name or default_name(day, theme))


@transaction.atomic
def begin(series: Series, first: Tournament) -> Tournament:
    """Save a new series, with its first tournament."""
    series.made, series.next_due = 1, clock.wall()
    series.save()
    first.series = series
    planning.schedule(first, series.house, series.format)
    after = f"Repeats: {series.get_repeat_display().lower()}"
    staff_log.record(
        series.director, "began-series", first, str(series), before="No series", after=after
    )
    make_due(series.pk)
    return first


def due(wall: datetime) -> QuerySet[Series]:
    return Series.objects.filter(next_due__lte=wall)


@transaction.atomic
def make_due(series_id: int) -> None:
    series, now = _locked(series_id), clock.wall()
    if series.next_due is None:
        return
    series.next_due, ahead = None, _MADE_AHEAD.get(Repeat(series.repeat), _MONTHLY_MADE_AHEAD)
    for occasion in still_to_make(series):
        if occasion.starts_at - ahead > now:
            series.next_due = occasion.starts_at - ahead
            break
        series.made += 1
        # A date that passed while the server was off is skipped, as is one scheduled by hand.
        if occasion.starts_at > now:
            with suppress(Refusal):
                planning.schedule(_tournament(series, occasion), series.house, series.format)
    series.save(update_fields=["made", "next_due"])


@transaction.atomic
def change_from(edited: Tournament, staff: Player, pattern: Mapping[str, Any]) -> None:
    """Give the rest of its series this pattern. Each keeps its own day and theme."""
    assert edited.series_id is not None
    series = _locked(edited.series_id)
    was = _pattern(series)
    for name, value in pattern.items():
        setattr(series, name, value)
    series.save()
    before, after = log.difference(was, _pattern(series))
    staff_log.record(staff, "edited-series", edited, str(series), before=before, after=after)
    for later in _after(edited):
        day = later.starts_at.astimezone(ZoneInfo(series.time_zone)).date()
        theme = later.ruleset.with_options(series.length)
        fields = series.settings | {
            "name": series.name or default_name(day, theme),
            "starts_at": start_on(day, series.time, series.time_zone),
            "ruleset_data": theme.to_data(),
        }
        planning.change(later.pk, staff, fields, series.house, series.format)


@transaction.atomic
def stop_after(tournament: Tournament, staff: Player, reason: str = "") -> None:
    """Make no more, and cancel those that are scheduled later than this one."""
    assert tournament.series_id is not None
    series = _locked(tournament.series_id)
    before = f"Repeats: {series.get_repeat_display().lower()}" if series.next_due else "Stopped"
    series.next_due = None
    series.save(update_fields=["next_due"])
    staff_log.record(
        staff, "stopped-series", tournament, str(series), why=reason, before=before, after="Stopped"
    )
    for later in _after(tournament):
        planning.cancel(later.pk, staff, reason)


def _pattern(series: Series) -> dict[str, object]:
    """For the log."""
    own = {"name": series.name, "time": f"{series.time:%H:%M}"}
    play = {"format": NAMES[series.format], "house_players": series.house}
    return {**series.settings, **series.length, **own, **play}


def _days(series: Series) -> Iterator[date]:
    first = series.first_day
    week = (first.day + 6) // 7
    patterns: dict[str, dict[str, Any]] = {
        Repeat.DAILY: {"freq": rrule.DAILY},
        Repeat.WEEKLY: {"freq": rrule.WEEKLY},
        # Not every month has a fifth Tuesday or a 31st, so those mean the last.
        Repeat.MONTHLY: {
            "freq": rrule.MONTHLY,
            "byweekday": rrule.weekday(first.weekday(), week if week < 5 else -1),
        },
        Repeat.MONTHLY_BY_DATE: {
            "freq": rrule.MONTHLY,
            "bymonthday": range(min(first.day, 28), first.day + 1),
            "bysetpos": -1,
        },
    }
    dates = rrule.rrule(dtstart=first, until=series.last_day, **patterns[series.repeat])
    return (moment.date() for moment in dates)


def _tournament(series: Series, occasion: Occasion) -> Tournament:
    return Tournament(
        name=occasion.name,
        director=series.director,
        starts_at=occasion.starts_at,
        series=series,
        ruleset_data=occasion.theme.to_data(),
        **series.settings,
    )


def _after(tournament: Tournament) -> QuerySet[Tournament]:
    later = Tournament.objects.filter(series=tournament.series_id, pk__gt=tournament.pk)
    return later.filter(state=TournamentState.SCHEDULED).order_by("pk")


def _locked(series_id: int) -> Series:
    return Series.objects.select_for_update(no_key=True).get(pk=series_id)
