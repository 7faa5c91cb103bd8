from datetime import datetime, timedelta

from django.utils import dateformat

from tournaments.club.models import Club


def minutes(span: timedelta) -> str:
    count = span // timedelta(minutes=1)
    return f"{count} minute{'s' * (count != 1)}"


def moment(when: datetime) -> str:
    """In the club's zone, even in a job, and in words that are still true when read next year."""
    local = when.astimezone(Club.objects.get().zone)
    hour = dateformat.format(local, "g:i A").lower()
    return f"{dateformat.format(local, 'D j M Y')}, {hour} {local.tzname()}"
