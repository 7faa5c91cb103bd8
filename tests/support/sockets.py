"""Real clients of a live page: a socket that keeps every byte it is sent, and a poller."""

import json
import re
import threading
from contextlib import suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.services import wait_until


class Socket:
    def __init__(self, address, path, session=None, origin=None):
        self.messages = []
        self._read_up_to = 0
        self._connection = connect(
            f"ws{address.removeprefix('http')}/ws{path}",
            origin=origin or address,
            additional_headers={"Cookie": f"sessionid={session}"} if session else None,
            proxy=None,
        ).__enter__()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(ConnectionClosed):
            for message in self._connection:
                self.messages.append(message)
                if 'id="pulse"' in message:
                    self._connection.send("here")

    def send(self, raw=None, **fields):
        self._connection.send(json.dumps(fields) if raw is None else raw)

    def expect(self, text, seconds=15):
        """The next message that holds this text."""

        def found():
            for place in range(self._read_up_to, len(self.messages)):
                if text in self.messages[place]:
                    self._read_up_to = place + 1
                    return self.messages[place]
            return None

        return wait_until(found, repr(text), seconds)

    @property
    def everything(self):
        return "\n".join(self.messages)

    @property
    def version(self):
        return int(re.findall(r'name="version" value="(\d+)"', self.everything)[-1])

    @property
    def is_open(self):
        return self._reader.is_alive()

    def close_code(self):
        wait_until(lambda: not self.is_open, "the socket to close", 15)
        return self._connection.protocol.close_code

    def close(self):
        self._connection.close()


class Poller:
    """Calling it polls, with any message that is given, and returns the news."""

    def __init__(self, address, path, session=None):
        self.url, self.cursor = f"{address}/poll{path}", ""
        self.headers = {"Origin": address, "Cookie": f"sessionid={session or ''}"}

    def post(self, **message):
        fields = {"cursor": self.cursor} | ({"message": json.dumps(message)} if message else {})
        return httpx.post(
            self.url, data=fields, headers=self.headers, verify=False, trust_env=False
        )

    def __call__(self, **message):
        answer = self.post(**message).json()
        self.cursor = answer["cursor"]
        return answer["html"]

    def expect(self, text):
        return wait_until(lambda: text in (news := self()) and news, repr(text), 15)
