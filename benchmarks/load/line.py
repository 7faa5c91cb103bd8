"""A page's line to the server, as impatient as the real one in `static/live/line.js`."""

import asyncio
import json
import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

SILENCE, ANSWER_WITHIN, OVERDUE, LONGEST_WAIT, LONGEST_RUN_OF_POLLS = 12, 3, 7, 5, 32
_RECEIPT = re.compile(r"<!--received (\w+)-->")
_presses = count()


async def open_socket(address: str, path: str, session: str = "") -> ClientConnection:
    return await connect(
        f"ws{address.removeprefix('http')}{path}",
        origin=Origin(address),
        additional_headers={"Cookie": f"sessionid={session}"},
        ping_interval=None,
        open_timeout=None,
        proxy=None,
    )


async def post(address: str, path: str, session: str, **form: str) -> tuple[str, bytes]:
    """The answer's head and body. An HTTP library would cost more than the server spends."""
    place, body = urlsplit(address), urlencode(form)
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    try:
        writer.write(
            f"POST {path} HTTP/1.0\r\nHost: {place.netloc}\r\nOrigin: {address}\r\n"
            f"Cookie: sessionid={session}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return head.decode(), answer


class Line:
    def __init__(self, address: str, path: str, session: str, hear: Callable[[str], None]) -> None:
        self._address, self._path, self._session, self._hear = address, path, session, hear
        self.socket: ClientConnection | None = None
        """Once it has spoken."""
        self._outbox: dict[str, tuple[str, asyncio.Future[str]]] = {}
        self._cursor, self._told_to_wait, self._sockets_work = "", 0.0, False
        self._wake = asyncio.Event()
        self._running = asyncio.create_task(self._run())

    async def press(self, **fields: object) -> str:
        """The message that brought its receipt, however long that takes."""
        name, receipt = f"p{next(_presses)}", asyncio.get_running_loop().create_future()
        self._outbox[name] = (message := json.dumps(fields | {"press": name})), receipt
        self._wake.set()
        await self.send(message)
        answer: str = await receipt
        return answer

    async def send(self, message: str) -> None:
        if self.socket:
            if message != "here" and not self._silence.expired():
                soon = asyncio.get_running_loop().time() + ANSWER_WITHIN
                self._silence.reschedule(min(soon, self._silence.when() or soon))
            with suppress(WebSocketException):
                await self.socket.send(message)

    async def close(self) -> None:
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running

    async def _run(self) -> None:
        failures = run_of_polls = 0
        while True:
            began = time.monotonic()
            has_spoken = await self._use_socket(SILENCE if self._sockets_work else ANSWER_WITHIN)
            run_of_polls = 0 if has_spoken else min(2 * run_of_polls or 2, LONGEST_RUN_OF_POLLS)
            if not has_spoken and not self._told_to_wait and await self._use_polls(run_of_polls):
                failures, self._sockets_work = 0, False
                continue
            failures = 0 if has_spoken and time.monotonic() - began > OVERDUE else failures + 1
            wait = min(2**failures, LONGEST_WAIT) * random.uniform(0.5, 1)
            await asyncio.sleep(self._told_to_wait * random.uniform(1, 1.5) or wait)
            self._told_to_wait = run_of_polls = 0

    async def _use_socket(self, patience: float) -> bool:
        socket, has_spoken, loop = None, False, asyncio.get_running_loop()
        try:
            async with asyncio.timeout(patience) as self._silence:
                socket = await open_socket(self._address, f"/ws{self._path}", self._session)
                async for html in socket:
                    self._silence.reschedule(loop.time() + SILENCE)
                    self._heard(str(html))
                    if not has_spoken:
                        self.socket, self._cursor = socket, ""
                        has_spoken = self._sockets_work = True
                        for message, _ in list(self._outbox.values()):
                            await self.send(message)
                    if 'id="pulse"' in str(html):
                        await self.send("here")
        except (OSError, WebSocketException):
            reason = (socket and socket.close_reason) or ""
            self._told_to_wait = float(reason) if reason.isdecimal() else 0
        finally:
            self.socket = None
            if socket:
                socket.transport.abort()
        return has_spoken

    async def _use_polls(self, seconds: float) -> bool:
        until = time.monotonic() + seconds
        while time.monotonic() < until or self._outbox:
            form = {"message": next(iter(self._outbox.values()))[0]} if self._outbox else {}
            try:
                async with asyncio.timeout(SILENCE):
                    path, form["cursor"] = f"/poll{self._path}", self._cursor
                    head, body = await post(self._address, path, self._session, **form)
            except OSError:
                return False
            if " 200 " not in head[:16]:
                self._told_to_wait = sum(map(float, re.findall(r"retry-after: (\d+)", head)))
                return False
            answer = json.loads(body)
            self._cursor = answer["cursor"]
            self._heard(answer["html"])
            self._wake.clear()
            if not self._outbox:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), 1 if "tables" in path else 3)
        return True

    def _heard(self, html: str) -> None:
        self._hear(html)
        for name in _RECEIPT.findall(html):
            if (press := self._outbox.pop(name, None)) and not press[1].done():
                press[1].set_result(html)
