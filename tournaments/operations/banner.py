"""Tells staff, on every page, that the timers are not running or that the clock was stopped."""

from datetime import datetime

from tournaments.club import clock
from tournaments.live import ticker
from tournaments.live.pages import LivePage
from tournaments.live.regions import NOTHING, Fragment, Region, fragment
from tournaments.operations import pulses
from tournaments.players.models import Role

_watching_from: datetime | None = None


def start_watching() -> None:
    """Called as a server starts. The jobs get a moment to start too."""
    global _watching_from
    _watching_from = clock.wall() + pulses.PATIENCE[pulses.TIMERS]


def region(page: LivePage) -> Region:
    return Region("timers_stopped", lambda: _render(page), beats=1)


def _render(page: LivePage) -> Fragment:
    if not page.is_for(Role.TD):
        return NOTHING
    is_watching = _watching_from is not None and clock.wall() >= _watching_from
    stopped = is_watching and pulses.TIMERS in pulses.silent()
    return fragment(
        "operations/timers_stopped.html", {"stopped": stopped, "outage": ticker.last_outage()}
    )
