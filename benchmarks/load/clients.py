"""Signed-in people on real WebSockets. A player knows only what their page was sent."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

_VERSION = re.compile(r'name="version" value="(\d+)"')
_DISCARD = re.compile(r'value="(\w+)" data-after="(\d+)"(?: data-ends="\w+")?( data-stands)?')
_RECEIPT = re.compile(r"<!--received (\w+)-->")
_PATIENCE_SECONDS = 30
_presses = count()


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    acknowledged: Counter[int] = field(default_factory=Counter)
    """Moves, by table."""
    refusals: int = 0


async def _open(address: str, path: str, session: str = "") -> ClientConnection:
    return await connect(
        f"ws{address.removeprefix('http')}{path}",
        origin=Origin(address),
        additional_headers={"Cookie": f"sessionid={session}"},
        ping_interval=None,
        open_timeout=_PATIENCE_SECONDS,
        proxy=None,
    )


class Page:
    def __init__(self, socket: ClientConnection, tally: Tally) -> None:
        self.socket, self._tally = socket, tally
        self.table, self.version, self.changed_at = "", -1, 0.0
        self._news, self._receipt = asyncio.Event(), asyncio.Event()
        self._was_refused = False
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, address: str, path: str, session: str, tally: Tally) -> "Page":
        page = cls(await _open(address, f"/ws{path}", session), tally)
        await asyncio.wait_for(page._news.wait(), _PATIENCE_SECONDS)
        return page

    async def press(self, **fields: object) -> bool:
        """Whether it was done."""
        self._receipt.clear()
        await self.socket.send(json.dumps(fields | {"press": f"p{next(_presses)}"}))
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._receipt.wait()
        self._tally.refusals += self._was_refused
        return not self._was_refused

    async def sees_past(self, version: int, patience: float = _PATIENCE_SECONDS) -> None:
        async with asyncio.timeout(patience):
            while self.version <= version:
                self._news.clear()
                await self._news.wait()

    def choice(self) -> dict[str, object]:
        """Draws from the stock, sheds the most deadwood, and knocks as soon as it may."""
        if 'id="discard"' not in self.table:
            return {"action": "pass" if 'id="pass"' in self.table else "draw"}
        card, _, ends = min(_DISCARD.findall(self.table), key=lambda each: int(each[1]))
        return {"action": "knock" if ends else "discard", "card": card}

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for message in self.socket:
                html = str(message)
                if version := _VERSION.search(html):
                    self.table, self.version = html, int(version[1])
                    self.changed_at = time.time()
                if _RECEIPT.match(html):
                    self._was_refused = "notice--error" in html
                    self._receipt.set()
                if 'id="pulse"' in html:
                    await self.socket.send("here")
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
            due += every
            if not await self._step():
                return

    async def _step(self) -> bool:
        first, second = self.pages
        version = max(first.version, second.version)
        for page in self.pages:
            await page.sees_past(version - 1)
        if "table--over" in first.table:
            return False
        if "table--showdown" in first.table:
            for page in self.pages:
                await page.press(action="next-hand", version=page.version)
            while "table--showdown" in first.table:
                await first.sees_past(first.version)
            return True
        mover, other = (first, second) if "data-my-turn" in first.table else (second, first)
        sent = time.time()
        if await mover.press(**mover.choice(), version=version):
            self.tally.acknowledged[self.table_id] += 1
            await other.sees_past(version)
            self.tally.latencies.append(other.changed_at - sent)
        return True


async def chat(pages: list[Page], seconds: float) -> None:
    """A line a second, from each in turn."""
    for number in range(int(seconds)):
        line = pages[number % len(pages)].press(action="say", text=f"Good luck, all ({number})")
        await asyncio.gather(line, asyncio.sleep(1))


async def floor(address: str, row_ids: list[int], seconds: float) -> float:
    """Messages a second, with a pair of sockets for each row, taking turns as players do."""
    pairs = [[await _open(address, f"/floor/{row}") for _ in range(2)] for row in row_ids]
    began = time.time()

    async def take_turns(pair: list[ClientConnection]) -> int:
        done = 0
        while time.time() < began + seconds:
            await pair[done % 2].send(str(done))
            for socket in pair:
                await socket.recv()
            done += 1
        return done

    total = sum(await asyncio.gather(*map(take_turns, pairs)))
    took = time.time() - began
    await asyncio.gather(*(socket.close() for pair in pairs for socket in pair))
    return total / took
