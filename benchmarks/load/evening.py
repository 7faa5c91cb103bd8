"""One mode's whole run. It prints its figures as JSON. The environment says which mode."""

import asyncio
import importlib
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from benchmarks import stage
from benchmarks.load import clients
from benchmarks.load.clients import Game, Page, Tally
from tournaments.project.cli import site

T = TypeVar("T")
USUAL, TEN_TIMES, CROWD, BIG_EVENT = 20, 200, 500, 1024
SPRINT_SECONDS, SPRINTS = 5, 3
HOLD_SECONDS, MOVE_EVERY = 60, 5
DAWDLING, CONCEDING = 6, 6
ONLOOKERS = 5
"""For so many tables there is one watcher, and one person in the lobby."""

_database_thread = ThreadPoolExecutor(1)


async def _in_database(work: Callable[..., T], *given: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_database_thread, work, *given)


class Evening:
    def __init__(self, address: str, server_pid: int) -> None:
        self.address, self.server_pid, self.tally = address, server_pid, Tally()
        self.club: Any = importlib.import_module("benchmarks.load.club")
        self.games: list[Game] = []
        self.pages: list[Page] = []
        self.lobby: list[Page] = []
        self.tournaments: list[int] = []
        self.big_event, self.crowd = 0, dict[int, str]()

    async def flat_out(self) -> dict[str, float]:
        """The floor and Upcard take turns, so that a slow spell of the machine falls on both."""
        await self._seat(USUAL)
        usual = [await self._sprint() for _ in range(SPRINTS)]
        await self._seat(TEN_TIMES - USUAL)
        rows, floors, moves = await _in_database(self.club.floor_rows, TEN_TIMES), [], []
        for _ in range(SPRINTS):
            floors.append(await clients.floor(self.address, rows, SPRINT_SECONDS))
            moves.append(await self._sprint())
        floor, speed = statistics.median(floors), statistics.median(moves)
        return {
            "floor_per_second": round(floor),
            "moves_per_second": round(speed),
            "throughput_vs_floor": round(speed / floor, 2),
            "cost_at_200_tables_vs_20": round(statistics.median(usual) / speed, 2),
        }

    async def big_start(self) -> dict[str, float]:
        """Ten times the usual club plays at a human pace, and then the big event starts."""
        self.crowd = await _in_database(self.club.people, BIG_EVENT)
        self.big_event = await self._schedule(self.crowd)
        self.tally.latencies.clear()
        await self._play(self.games, HOLD_SECONDS / 2, MOVE_EVERY)
        p50, p99 = self._percentiles()
        await _in_database(self.club.start, self.big_event)
        began, calling = time.time(), asyncio.create_task(self._until_called(self.big_event))
        while not calling.done():
            await self._play(self.games, MOVE_EVERY, MOVE_EVERY)
        await calling
        figures = {
            "p50_ms_at_200_tables": p50,
            "p99_ms_at_200_tables": p99,
            "big_start_s": round(time.time() - began),
            "big_start_worst_ms": round(1000 * max(self.tally.latencies)),
            "big_start_p99_ms": self._percentiles()[1],
        }
        await self._send_everyone_home()
        return figures

    async def crowded(self) -> dict[str, float]:
        """The big event's first round."""
        await self._come_to([self.big_event], self.crowd)
        playing, others = self.games[:CROWD], self.games[CROWD:]
        late = asyncio.gather(*(self._dawdle(game, n) for n, game in enumerate(others[:DAWDLING])))
        speed = asyncio.create_task(self._moves_per_second(HOLD_SECONDS))
        await asyncio.gather(
            *(self._concede(game, n) for n, game in enumerate(others[DAWDLING:])),
            self._play(playing, HOLD_SECONDS, MOVE_EVERY),
        )
        p50, p99 = self._percentiles()
        return {
            "p50_ms": p50,
            "p99_ms": p99,
            "crowded_moves_per_second": round(await speed),
            "timer_lateness_s": round(max(await late), 2),
            "memory_mb": round(self._kilobytes() / 1000),
        }

    async def idle(self) -> dict[str, float]:
        """First, while the server has no freed memory to use again."""
        sessions = list((await _in_database(self.club.people, CROWD + USUAL)).values())
        for session in sessions[:USUAL]:
            await self._open("/lobby/", session)
        before = self._kilobytes()
        for session in sessions[USUAL:]:
            await self._open("/lobby/", session)
        await asyncio.sleep(6)
        each = (self._kilobytes() - before) / CROWD
        await self._send_everyone_home()
        return {"idle_socket_kb": round(each)}

    async def losses(self) -> dict[str, float]:
        stored = await _in_database(self.club.stored_moves)
        return {
            "moves_acknowledged": self.tally.acknowledged.total(),
            "moves_lost": (self.tally.acknowledged - stored).total(),
            "presses_refused": self.tally.refusals,
        }

    async def _seat(self, tables: int) -> None:
        sessions = await _in_database(self.club.people, 2 * tables)
        # A knockout's byes would leave most of an odd-sized field idle, so it is split.
        fields, tournaments = list(sessions), []
        while fields:
            size = 1 << (len(fields).bit_length() - 1)
            tournaments.append(await self._schedule(fields[:size]))
            await _in_database(self.club.start, tournaments[-1])
            await self._until_called(tournaments[-1])
            del fields[:size]
        await self._come_to(tournaments, sessions)

    async def _come_to(self, tournaments: list[int], sessions: dict[int, str]) -> None:
        self.tournaments += tournaments
        seats = await _in_database(self.club.tables_of, tournaments)
        tables = len(seats)
        for table, players in seats.items():
            pages = [await self._open(f"/tables/{table}/", sessions[each]) for each in players]
            self.games.append(Game(table, pages, self.tally))
        onlookers = list((await _in_database(self.club.people, 2 * tables // ONLOOKERS)).values())
        for table, watcher, reader in zip(seats, onlookers[::2], onlookers[1::2], strict=False):
            await self._open(f"/tables/{table}/", watcher)
            self.lobby.append(await self._open("/lobby/", reader))
        await _in_database(self.club.sit_down, seats)
        for page in (page for game in self.games[-tables:] for page in game.pages):
            while "table--playing" not in page.table:
                await page.sees_past(page.version, patience=60)

    async def _schedule(self, player_ids: Any) -> int:
        tournament: int = await _in_database(self.club.schedule, list(player_ids))
        return tournament

    async def _until_called(self, tournament: int) -> None:
        async with asyncio.timeout(300):
            while not await _in_database(self.club.is_all_called, tournament):
                await asyncio.sleep(0.25)

    async def _open(self, path: str, session: str) -> Page:
        self.pages.append(await Page.open(self.address, path, session, self.tally))
        return self.pages[-1]

    async def _send_everyone_home(self) -> None:
        await asyncio.gather(*(page.socket.close() for page in self.pages))
        await _in_database(self.club.cancel, self.tournaments)
        self.games, self.pages, self.lobby, self.tournaments = [], [], [], []

    async def _play(self, games: list[Game], seconds: float, every: float) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(clients.chat(self.lobby, seconds))
            for game in games:
                group.create_task(game.play(seconds, every))

    async def _sprint(self) -> float:
        began, before = time.time(), self.tally.acknowledged.total()
        chat = asyncio.create_task(clients.chat(self.lobby, SPRINT_SECONDS))
        await asyncio.gather(*(game.play(SPRINT_SECONDS, 0) for game in self.games))
        speed = (self.tally.acknowledged.total() - before) / (time.time() - began)
        await chat
        return speed

    async def _moves_per_second(self, seconds: float) -> float:
        """Without the time in which the last few tables finish their step."""
        before = self.tally.acknowledged.total()
        await asyncio.sleep(seconds)
        return (self.tally.acknowledged.total() - before) / seconds

    async def _dawdle(self, game: Game, number: int) -> float:
        """Lets a turn run out. Returns how late the extension showed."""
        page = next(each for each in game.pages if "data-my-turn" in each.table)
        version, wait = page.version, 3 + number * (HOLD_SECONDS - 6) / DAWDLING
        deadline: float = await _in_database(self.club.run_out_in, game.table_id, wait)
        await asyncio.sleep(deadline - time.time())
        # As a browser does when its countdown ends.
        await page.socket.send("here")
        await page.sees_past(version)
        return page.changed_at - deadline

    async def _concede(self, game: Game, number: int) -> None:
        """A job then collects the result, and moves the bracket on."""
        await asyncio.sleep(number * (HOLD_SECONDS - 10) / CONCEDING)
        await game.pages[0].press(answer="concede")

    def _percentiles(self) -> tuple[float, float]:
        cuts = statistics.quantiles(self.tally.latencies, n=100)
        self.tally.latencies.clear()
        return round(1000 * cuts[49], 1), round(1000 * cuts[98], 1)

    def _kilobytes(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server_pid)]))


@contextmanager
def _running(*command: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


async def _measure(evening: Evening, parts: list[str]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for part in parts:
        figures |= await getattr(evening, part)()
        print(f"  {part.replace('_', ' ')}: done", file=sys.stderr, flush=True)
    return figures


def main(parts: list[str]) -> None:
    site.exit_on_sigterm()
    site.allow_many_open_files()
    site.start()
    from django.conf import settings

    from benchmarks.load import club

    club.found()
    with ExitStack() as stack:
        server = stack.enter_context(_running(sys.executable, "-m", "benchmarks.load.server"))
        addresses = (re.search(r"http://[\d.:]+", line) for line in server.stdout or ())
        address = next(filter(None, addresses), None) or sys.exit("The server did not start.")
        for job in ("worker", "beat") if settings.REDIS_URL else ():
            stack.enter_context(_running(stage.UPCARD, job))
        print(json.dumps(asyncio.run(_measure(Evening(address[0], server.pid), parts))))


if __name__ == "__main__":
    main(["idle", "flat_out", "big_start", "crowded", "losses"])
