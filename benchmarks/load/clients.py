"""Signed-in people on real connections. A player knows only what their page was sent."""

import asyncio
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.load.line import Line

_TABLE = '<div id="table"'
_VERSION = re.compile(r'name="version" value="(\d+)"')
_DISCARD = re.compile(r'value="(\w+)" data-after="(\d+)"(?: data-ends="\w+")?( data-stands)?')


@dataclass
class Tally:
    moves: list[tuple[float, float]] = field(default_factory=list)
    """When each was pressed, and how long it took to reach the opponent."""
    acknowledged: Counter[int] = field(default_factory=Counter)
    """Moves, by table."""
    refusals: int = 0

    def latencies(self, since: float, until: float = float("inf")) -> list[float]:
        return [took for pressed, took in self.moves if since <= pressed < until]


class Page:
    def __init__(self, address: str, path: str, session: str, tally: Tally) -> None:
        self.line, self._tally = Line(address, path, session, self._hear), tally
        self.table, self.version, self.changed_at = "", -1, 0.0
        self.has_heard, self._news = False, asyncio.Event()

    async def press(self, **fields: object) -> bool:
        """Whether it was done."""
        was_refused = "notice--error" in await self.line.press(**fields)
        self._tally.refusals += was_refused
        return not was_refused

    async def until(self, is_so: Callable[[], object]) -> None:
        while not is_so():
            self._news.clear()
            await self._news.wait()

    async def sees_past(self, version: int) -> None:
        await self.until(lambda: self.version > version)

    def choice(self) -> dict[str, object]:
        """Draws from the stock, sheds the most deadwood, and knocks as soon as it may."""
        if 'id="discard"' not in self.table:
            return {"action": "pass" if 'id="pass"' in self.table else "draw"}
        card, _, ends = min(_DISCARD.findall(self.table), key=lambda each: int(each[1]))
        return {"action": "knock" if ends else "discard", "card": card}

    def _hear(self, html: str) -> None:
        _, has_table, table = html.rpartition(_TABLE)
        if has_table and (version := _VERSION.search(table)):
            self.table, self.version, self.changed_at = table, int(version[1]), time.time()
        self.has_heard = True
        self._news.set()


@dataclass
class Game:
    table_id: int
    pages: list[Page]
    tally: Tally

    async def play(self, seconds: float, every: float) -> None:
        """With `every` at 0, each move follows as soon as both players have seen the last."""
        end, due = time.time() + seconds, time.time() + random.uniform(0, every)
        while max(due, time.time()) < end:
            await asyncio.sleep(due - time.time())
            # A table that has fallen behind does not hurry to make it up.
            due = max(due, time.time() - every / 2) + every
            if not await self._step():
                return

    async def _step(self) -> bool:
        first, second = self.pages
        while first.version != second.version:
            behind = min(self.pages, key=lambda page: page.version)
            await behind.sees_past(behind.version)
        version = first.version
        if "table--over" in first.table:
            return False
        if "table--showdown" in first.table:
            for page in self.pages:
                await page.press(action="next-hand", version=page.version)
            await first.until(lambda: "table--showdown" not in first.table)
            return True
        mover, other = (first, second) if "data-my-turn" in first.table else (second, first)
        sent = time.time()
        if await mover.press(**mover.choice(), version=version):
            self.tally.acknowledged[self.table_id] += 1
            await other.sees_past(version)
            await mover.sees_past(version)
            self.tally.moves.append((sent, other.changed_at - sent))
        return True


async def chat(pages: list[Page], seconds: float) -> None:
    """A line a second, from each in turn."""
    end = time.time() + seconds
    while time.time() < end - 0.5:
        line = pages[int(time.time()) % len(pages)].press(action="say", text="Good luck, all")
        await asyncio.gather(line, asyncio.sleep(1))
