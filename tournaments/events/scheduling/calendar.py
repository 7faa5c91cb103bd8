"""A month of tournaments, on the days that they fall in one viewer's time zone."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import takewhile

from django.utils import timezone

from tournaments.events.models import Series, Tournament
from tournaments.events.scheduling import recurrence


@dataclass(frozen=True)
class Listed:
    starts_at: datetime
    name: str
    tournament: Tournament | None = None
    """None for a date of a series that is not open for entries yet."""


def weeks(month: date) -> list[list[tuple[date, list[Listed]]]]:
    """From Monday to Sunday, in the current time zone."""
    days = Calendar().monthdatescalendar(month.year, month.month)
    since, until = (
        timezone.make_aware(datetime.combine(day, time()))
        for day in (days[0][0], days[-1][-1] + timedelta(days=1))
    )
    made = Tournament.objects.filter(starts_at__gte=since, starts_at__lt=until)
    listed = [Listed(each.starts_at, each.name, each) for each in made]
    for series in Series.objects.filter(next_due__isnull=False):
        ahead = takewhile(lambda each: each.starts_at < until, recurrence.still_to_make(series))
        listed += (Listed(each.starts_at, each.name) for each in ahead)

    by_day = defaultdict(list)
    for each in sorted(listed, key=lambda each: each.starts_at):
        by_day[timezone.localdate(each.starts_at)].append(each)
    return [[(day, by_day[day]) for day in week] for week in days]
