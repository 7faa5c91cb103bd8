"""A person's moves in embedded mode, with and without house players busy at other tables."""

import sys
import time
from statistics import median, quantiles
from typing import Any

from gin.strategy import Level, choose
from tournaments.project.cli import site

BUSY_TABLES, MOVES = (0, 1, 16), 400


def measure() -> dict[str, Any]:
    """In a process of its own, since it starts Django, the workers and beat."""
    figures: dict[str, Any] = {}
    with site.throwaway():
        from tournaments.lobby.founding import found_club
        from tournaments.players.house import house_players
        from tournaments.players.models import Player
        from tournaments.project import celery, database
        from tournaments.tables.models import Move

        database.create_throwaway()
        people = found_club("Bench", "UTC", "First", None), Player.objects.create_user("Second")
        table_id, opened = _open(*people), 0
        celery.start_workers()
        celery.start_beat()
        for busy in BUSY_TABLES:
            for _ in range(busy - opened):
                _open(*house_players(2))
            opened = busy
            by_the_house = Move.objects.exclude(hand__table=table_id)
            before, times = by_the_house.count(), _timed_moves(table_id)
            if busy and by_the_house.count() < before + busy:
                sys.exit("The house players were not moving.")
            p50, p99 = median(times), quantiles(times, n=100)[98]
            figures[f"move_ms_beside_{busy}_house_tables"] = [round(p50, 1), round(p99, 1)]
            print(f"A person's move beside {busy} house tables: p50 {p50:.1f} ms, p99 {p99:.1f}")
    return figures


def _open(*players: Any) -> int:
    from tournaments.rulesets.themes import STANDARD
    from tournaments.tables.models import Table
    from tournaments.tables.playing import flow, play
    from tournaments.tables.playing.changes import changing

    endless = STANDARD.with_options({"multi_game": True, "match_target": 10_000})
    terms = Table(ruleset_data=endless.to_data(), turn_seconds=None, house_level=Level.SHARP)
    table = play.open_casual_table(terms, *players)
    with changing(table.pk) as loaded:
        if loaded.hand is None:
            flow.deal(loaded)
    return table.pk


def _timed_moves(table_id: int) -> list[float]:
    """From asking for the table's lock to both seats' HTML being ready, in milliseconds."""
    from tournaments.club import clock
    from tournaments.tables.playing import play
    from tournaments.tables.playing.loading import snapshot

    times: list[float] = []
    while len(times) < MOVES:
        clock.tick()
        time.sleep(0.03)
        loaded = snapshot(table_id)
        assert loaded.hand
        version, seat = loaded.table.version, loaded.seats[loaded.hand.turn]
        if loaded.hand.result:
            for each in loaded.seats:
                play.next_hand(table_id, each.player, version)
        elif seen := loaded.view(seat.number):
            move, began = choose(seen), time.perf_counter()
            play.make_move(table_id, seat.player, version, move, confirmed=True)
            times.append(1000 * (time.perf_counter() - began))
    return times
