from celery import shared_task

from tournaments.club import clock
from tournaments.tables.clocks import boots, holds, pauses, time_limit, timers
from tournaments.tables.playing import house
from tournaments.tables.playing.changes import settle_clocks
from tournaments.toolkit.sweeps import Due, sweep

_TIMERS = Due(lambda now: timers.due(now) | holds.due(now) | time_limit.due(now))
_BOOTS = Due(boots.due)
_HOUSE = Due(house.due)
_HOUSE_WITH_A_PERSON = Due(lambda now: house.due(now).filter(seats__player__is_house=False))


@shared_task(name="enforce_turn_timers")
def enforce_turn_timers() -> None:
    _TIMERS.sweep(clock.now(), settle_clocks)


@shared_task(name="enforce_boot_timers")
def enforce_boot_timers() -> None:
    sweep(pauses.due(), settle_clocks)
    _BOOTS.sweep(clock.now(), settle_clocks)


@shared_task(name="move_house_players")
def move_house_players() -> None:
    now = clock.now()
    # Move first at the tables where a person is waiting.
    _HOUSE_WITH_A_PERSON.sweep(now, house.take_turn)
    _HOUSE.sweep(now, house.take_turn)
