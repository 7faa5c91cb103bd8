"""The processes under test, and what they cost."""

import re
import subprocess
import sys
from contextlib import ExitStack

import psutil
from django.conf import settings

from benchmarks import stage
from tests.support.services import free_port


class Site(ExitStack):
    """A web process and, in scaled mode, a worker and beat."""

    def start(self) -> "Site":
        self._port = free_port()
        self.address, self.web = self.serve(self._port)
        jobs = ("worker", "beat") if settings.REDIS_URL else ()
        self._jobs = [psutil.Process(self._run(stage.UPCARD, job).pid) for job in jobs]
        return self

    def serve(self, port: int) -> tuple[str, psutil.Process]:
        server = self._run(sys.executable, "-m", "benchmarks.load.server", str(port))
        addresses = (re.search(r"http://[\d.:]+", line) for line in server.stdout or ())
        address = next(filter(None, addresses), None) or sys.exit("The server did not start.")
        return address[0], psutil.Process(server.pid)

    def kill_and_restart(self) -> None:
        self.web.kill()
        self.web.wait()
        _, self.web = self.serve(self._port)

    def spent(self) -> tuple[float, int]:
        """The processor seconds and the wake-ups of all of Upcard's processes, so far."""
        every = self.web, *self._jobs
        threads = (psutil.Process(thread.id) for each in every for thread in each.threads())
        return sum(map(seconds_of, every)), sum(t.num_ctx_switches().voluntary for t in threads)

    def _run(self, *command: str) -> "subprocess.Popen[str]":
        process = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.callback(process.terminate)
        return process


def seconds_of(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
