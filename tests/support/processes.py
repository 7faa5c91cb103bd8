"""The real `upcard` command, in processes of its own."""

import multiprocessing
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from tests.support.services import wait_until

UPCARD = str(Path(sys.executable).with_name("upcard"))


def environment(**extra):
    ours = ("DJANGO_", "UPCARD_", "EMAIL_", "DATABASE_URL", "REDIS_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


def upcard(*words, stdin="", **extra):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    command = [UPCARD, *map(str, words)]
    done = subprocess.run(
        command, input=data, capture_output=True, env=environment(**extra), timeout=300
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


class Running:
    def __init__(self, command, log, env):
        self._log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=subprocess.STDOUT, env=env, cwd=log.parent
            )

    @property
    def output(self):
        return self._log.read_text()

    def says(self, pattern):
        def found():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return wait_until(found, pattern, seconds=60)[0]

    @property
    def address(self):
        return self.says(r"http://127\.0\.0\.1:\d+(?=/)")

    @property
    def set_up_link(self):
        return self.says(r"http://\S+/set-up/\?key=\w{32}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def disk_full(self):
        """Every write to a file fails, its log included. Reads and sockets still work."""
        pid, size = self.process.pid, resource.RLIMIT_FSIZE
        before = resource.prlimit(pid, size)
        resource.prlimit(pid, size, (0, before[1]))
        try:
            yield
        finally:
            resource.prlimit(pid, size, before)

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(timeout=10)
        finally:
            self.process.kill()


class Install(ExitStack):
    """One club's processes, which share a data folder and an environment."""

    def __init__(self, folder, program=UPCARD, **extra):
        super().__init__()
        self.folder, self._program = folder, program
        self.env = {"UPCARD_DATA": str(folder / "data")} | extra
        self.started = []

    def with_tables(self):
        """Spares the first start its migrations, which take longer than most tests."""
        self.python("from tournaments.project import database; database.create_throwaway()")
        return self

    def start(self, *words):
        log = self.folder / f"{len(self.started)}-{words[0]}.log"
        running = Running([self._program, *words], log, environment(**self.env))
        self.started.append(running)
        self.callback(running.stop)
        return running

    def serve(self, *flags, port=0):
        return self.start("serve", "--port", str(port), *flags)

    def python(self, code):
        done = upcard("shell", "--verbosity=0", "--command", code, **self.env)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def call(self, function, *arguments):
        """Run a module's function on this club's database, in a process that is kept for it."""
        return self._caller.submit(_call, function, *arguments).result(timeout=120)

    @cached_property
    def _caller(self):
        fresh = multiprocessing.get_context("spawn")
        return self.enter_context(ProcessPoolExecutor(1, fresh, _enter_club, [self.env]))

    def complaints(self):
        lines = [line for running in self.started for line in running.output.splitlines()]
        return [line for line in lines if re.search("WARNING|ERROR|CRITICAL|Traceback", line)]


def _enter_club(variables):
    from tournaments.project.cli import site

    wanted = environment(**variables)
    os.environ.clear()
    os.environ.update(wanted)
    site.start()


def _call(function, *arguments):
    from django.db import connection

    try:
        return function(*arguments)
    finally:
        # An open connection would spare SQLite its recovery, and would not outlive PostgreSQL.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
