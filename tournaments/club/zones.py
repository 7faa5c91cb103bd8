from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone


@cache
def choices() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    return [(zone, label(zone)) for zone in zones]


def label(zone: str) -> str:
    return zone.replace("_", " ")


def of_viewer(request: HttpRequest) -> str:
    """The zone named in the address, else the device's (from a cookie), else the club's."""
    known = dict(choices())
    wishes = request.GET.get("zone", ""), unquote(request.COOKIES.get("zone", ""))
    return next((zone for zone in wishes if zone in known), timezone.get_current_timezone_name())
