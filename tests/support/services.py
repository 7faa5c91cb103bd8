"""Throwaway PostgreSQL and Redis servers on free ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} seconds for {what}"
        time.sleep(0.05)
    return value


def _postgresql_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in reversed(found) if path), None)


def why_no_postgresql():
    if _postgresql_programs() is None:
        return "initdb was not found. Install PostgreSQL (Debian: apt install postgresql)."
    return None


def why_no_redis():
    if shutil.which("redis-server") is None:
        return "redis-server was not found. Install Redis (Debian: apt install redis-server)."
    return None


@contextmanager
def postgresql(durable=False):
    programs, port = _postgresql_programs(), str(free_port())
    with tempfile.TemporaryDirectory(prefix="upcard-postgresql-") as folder:
        quietly = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            quietly["user"] = "nobody"
        initdb = [programs / "initdb", folder, "--username=upcard", "--auth=trust", "--no-sync"]
        subprocess.run([*initdb, "--encoding=UTF8", "--locale=C"], check=True, **quietly)
        server = [
            programs / "postgres",
            "-D",
            folder,
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            "",
            *([] if durable else ["-F"]),
        ]
        with _running(server, signal.SIGINT, stderr=subprocess.DEVNULL, **quietly):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", port, "-U", "upcard"]
            wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
            yield f"postgresql://upcard@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="upcard-redis-") as folder:
        server = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        with _running(server, signal.SIGTERM, cwd=folder, stdout=subprocess.DEVNULL):
            wait_until(lambda: _is_listening(port), "Redis")
            yield f"redis://127.0.0.1:{port}/0"


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, stop_signal, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.send_signal(stop_signal)
