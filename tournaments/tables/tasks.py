from celery import shared_task

from tournaments.club import clock
from tournaments.tables.clocks import boots, holds, pauses, time_limit, timers
from tournaments.tables.playing import house
from tournaments.tables.playing.changes import settle_clocks
from tournaments.toolkit.sweeps import sweep


@shared_task(name="enforce_turn_timers")
def enforce_turn_timers() -> None:
    now = clock.now()
    sweep(timers.due(now) | holds.due(now) | time_limit.due(now), settle_clocks)


@shared_task(name="enforce_boot_timers")
def enforce_boot_timers() -> None:
    sweep(pauses.due(), settle_clocks)
    sweep(boots.due(clock.now()), settle_clocks)


@shared_task(name="move_house_players")
def move_house_players() -> None:
    due = house.due(clock.now())
    # Move first at the tables where a person is waiting.
    sweep(due.filter(seats__player__is_house=False), house.take_turn)
    sweep(due, house.take_turn)
