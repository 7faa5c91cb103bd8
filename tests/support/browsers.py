"""Chromium, kept open for as long as one test after another needs it."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.services import chromium_program

FLAGS = ["--disable-quic"]


class Browsers(ExitStack):
    _playwright = None

    def chromium(self, whole):
        if self._playwright is None:
            self._start()
        program = chromium_program(self._playwright, whole)
        if program is None:
            pytest.skip("Chromium was not found. On Debian: apt install chromium")
        if not (program in self._launched and self._launched[program].is_connected()):
            launched = self._playwright.chromium.launch(executable_path=program, args=FLAGS)
            self._launched[program] = self.enter_context(launched)
        return self._launched[program]

    def _start(self):
        # Playwright keeps an event loop on this thread, which Django would take for an async view.
        self.enter_context(pytest.MonkeyPatch.context()).setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        self._playwright, self._launched = self.enter_context(sync_playwright()), {}
        self.callback(setattr, self, "_playwright", None)
