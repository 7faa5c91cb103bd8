"""The real server under load, on loopback, in both modes. It takes about a quarter of an hour."""

import json
import subprocess
import sys
import tempfile
from typing import Any

from benchmarks import stage
from tests.support import services

_LONGEST_SECONDS = 900


def run() -> dict[str, Any]:
    if reason := services.why_no_postgresql() or services.why_no_redis():
        sys.exit(reason)
    modes = {"embedded": _measure("embedded")}
    with services.postgresql(durable=True) as database, services.redis() as redis:
        modes["scaled"] = _measure("scaled", DATABASE_URL=database, REDIS_URL=redis)
    print(f"{'':32}{'embedded':>10}{'scaled':>10}")
    for name, figure in modes["embedded"].items():
        print(f"{name.replace('_', ' '):32}{figure:>10}{modes['scaled'][name]:>10}")
    return {
        "throughput_vs_floor": min(mode["throughput_vs_floor"] for mode in modes.values()),
        "moves_lost": sum(mode["moves_lost"] for mode in modes.values()),
        **modes,
    }


def _measure(mode: str, **settings: str) -> dict[str, float]:
    """In a process of its own, because Django's settings are read once."""
    print(f"Loading Upcard in {mode} mode. This takes about eight minutes.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.load.evening"]
        environment = stage.environment(folder) | settings
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as evening:
            try:
                output, _ = evening.communicate(timeout=_LONGEST_SECONDS)
            finally:
                evening.terminate()
    if evening.returncode:
        sys.exit(f"The {mode} run failed.")
    figures: dict[str, float] = json.loads(output)
    return figures
