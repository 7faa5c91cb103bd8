from datetime import datetime
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tournaments.club import clock

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("club/icons.svg"),
        name,
    )


@register.filter
def epoch(moment: datetime) -> str:
    return f"{moment.timestamp():.2f}"


@register.simple_tag
def ring(
    until: datetime,
    span: float | str,
    digits: str = "clock",
    unit: str = "left",
    quiet: bool = False,
) -> SafeString:
    """A countdown of `span` seconds. It is not a template, for speed: every move draws two."""
    numbers = f'data-until="{epoch(until)}" data-span="{float(span):.0f}"'
    kind = "ring ring--quiet" if quiet else "ring"
    return mark_safe(f'<div class="{kind}" role="timer" {numbers}>{_dial(digits, unit)}</div>')


@cache
def _dial(digits: str, unit: str) -> SafeString:
    return format_html(
        '<svg viewBox="0 0 100 100" aria-hidden="true"><circle cx="50" cy="50" r="46"/>'
        '<circle class="ring__left" cx="50" cy="50" r="46" pathLength="1"/></svg>'
        '<b data-digits="{}"></b> <span>{}</span>',
        digits,
        unit,
    )


@register.filter
def day(moment: datetime) -> str:
    date = timezone.localdate(moment)
    days_ahead = (date - clock.today()).days
    return {0: "Today", 1: "Tomorrow"}.get(days_ahead) or dateformat.format(date, "D j M")


@register.filter
def hour(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "g:i A").lower()
