"""What a benchmark runs on: a throwaway club in a process of its own, and a real browser."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.services import chromium_program

_SETTINGS = ("DJANGO_", "UPCARD_", "DATABASE_URL", "REDIS_URL")


UPCARD = str(Path(sys.executable).with_name("upcard"))


def environment(folder: str) -> dict[str, str]:
    """No setting of a real club reaches a benchmark."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(_SETTINGS)}
    return kept | {"UPCARD_DATA": folder, "UPCARD_BACKUPS": "0"}


@contextmanager
def serving(folder: str, address: str = r"http://[\d.:]+") -> Iterator[str]:
    """Gives the first such address that the server prints."""
    command = [UPCARD, "serve", "--port", "0"]
    with subprocess.Popen(
        command, env=environment(folder), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            links = (re.search(address, line) for line in server.stdout or ())
            link = next(filter(None, links), None) or sys.exit("The server did not start.")
            yield link[0]
        finally:
            server.terminate()


@contextmanager
def new_club() -> Iterator[str]:
    """Gives the set-up link."""
    with tempfile.TemporaryDirectory() as folder, serving(folder, r"http\S+/set-up/\S+") as link:
        yield link


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        program = chromium_program(playwright, whole=True)
        if program is None:
            sys.exit("Chromium was not found. Install it (Debian: apt install chromium).")
        yield playwright.chromium.launch(executable_path=program)
