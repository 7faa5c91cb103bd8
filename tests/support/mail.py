"""A real SMTP server on loopback, which can be told to misbehave."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class MailServer:
    def __init__(self):
        self.port, self.letters, self.refusals = free_port(), [], {}
        self._running = None

    def start(self):
        self._running = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=20)
        self._running.start()

    def stop(self):
        if self._running:
            self._running.stop()
            self._running = None

    @property
    def recipients(self):
        return [letter["To"] for letter in self.letters]

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
