"""The real `upcard` command, in processes of its own."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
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

    def complaints(self):
        lines = [line for running in self.started for line in running.output.splitlines()]
        return [line for line in lines if re.search("WARNING|ERROR|CRITICAL|Traceback", line)]
