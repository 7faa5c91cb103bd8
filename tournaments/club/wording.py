from datetime import datetime, timedelta

from django.utils import dateformat

from tournaments.club.models import Club


def minutes(span: timedelta) -> str:
    count = span // timedelta(minutes=1)
    return f"{count} minute{'s' * (count != 1)}"


def moment(when: datetime) -> str:
    """A time in the club's zone, even in a job. It has the full date, as it may be stored."""
    local = when.astimezone(Club.objects.get().zone)
    hour = dateformat.format(local, "g:i A").lower()
    return f"{dateformat.format(local, 'D j M Y')}, {hour} {local.tzname()}"
