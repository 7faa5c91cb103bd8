"""The players, watchers and lobby readers who are connected, and ways to bring more."""

import asyncio
import importlib
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from benchmarks.load import clients
from benchmarks.load.clients import Game, Page, Tally

T = TypeVar("T")
ONLOOKERS = 5
"""For so many tables there is one watcher, and one person in the lobby."""

_database_thread = ThreadPoolExecutor(1)


async def in_database(work: Callable[..., T], *given: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_database_thread, work, *given)


class Hall:
    def __init__(self, address: str) -> None:
        self.address, self.tally = address, Tally()
        # Only now, because it needs Django's settings.
        self.club: Any = importlib.import_module("benchmarks.load.club")
        self.games: list[Game] = []
        self.pages: list[Page] = []
        self.lobby: list[Page] = []
        self.tournaments: list[int] = []
        self.penalties = 0

    async def seat(self, tables: int, other_address: str = "") -> None:
        """With another address, one player of each table connects there."""
        sessions = await in_database(self.club.people, 2 * tables)
        # A knockout's byes would leave most of an odd-sized field idle, so it is split.
        fields, tournaments = list(sessions), []
        while fields:
            size = 1 << (len(fields).bit_length() - 1)
            tournaments.append(await in_database(self.club.schedule, fields[:size]))
            await self.start(tournaments[-1])
            del fields[:size]
        await self.come_to(tournaments, sessions, other_address)

    async def start(self, tournament: int) -> None:
        await in_database(self.club.start, tournament)
        while not await in_database(self.club.is_all_called, tournament):
            await asyncio.sleep(0.25)

    async def come_to(
        self, tournaments: list[int], sessions: dict[int, str], other_address: str = ""
    ) -> None:
        self.tournaments += tournaments
        seats = await in_database(self.club.tables_of, tournaments)
        for table, (one, other) in seats.items():
            pages = [
                await self.open(f"/tables/{table}/", sessions[one]),
                await self.open(f"/tables/{table}/", sessions[other], other_address),
            ]
            self.games.append(Game(table, pages, self.tally))
        more = list((await in_database(self.club.people, 2 * len(seats) // ONLOOKERS)).values())
        for table, watcher, reader in zip(seats, more[::2], more[1::2], strict=False):
            await self.open(f"/tables/{table}/", watcher)
            self.lobby.append(await self.open("/lobby/", reader))
        await in_database(self.club.sit_down, seats)
        for page in (page for game in self.games[-len(seats) :] for page in game.pages):
            await page.until(lambda: "table--playing" in page.table)  # noqa: B023

    async def open(self, path: str, session: str, address: str = "") -> Page:
        self.pages.append(page := Page(address or self.address, path, session, self.tally))
        await page.until(lambda: page.has_heard)
        return page

    async def play(self, games: Iterable[Game], seconds: float, every: float) -> float:
        """Returns the moves a second, without the time in which the last few are finished."""
        before = self.tally.acknowledged.total()
        async with asyncio.TaskGroup() as group:
            group.create_task(clients.chat(self.lobby, seconds))
            for game in games:
                group.create_task(game.play(seconds, every))
            await asyncio.sleep(seconds)
            return (self.tally.acknowledged.total() - before) / seconds

    async def sprint(self, seconds: float) -> float:
        """Moves a second, flat out."""
        began, before = time.time(), self.tally.acknowledged.total()
        chat = asyncio.create_task(clients.chat(self.lobby, seconds))
        await asyncio.gather(*(game.play(seconds, 0) for game in self.games))
        speed = (self.tally.acknowledged.total() - before) / (time.time() - began)
        await chat
        return speed

    async def send_everyone_home(self) -> None:
        tables = [game.table_id for game in self.games]
        self.penalties += await in_database(self.club.penalties, tables)
        await in_database(self.club.cancel, self.tournaments)
        await asyncio.gather(*(page.line.close() for page in self.pages))
        self.games, self.pages, self.lobby, self.tournaments = [], [], [], []
