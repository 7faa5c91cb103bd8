"""The real server under load, on loopback, in both modes. It takes about twenty-five minutes."""

import json
import subprocess
import sys
import tempfile
from typing import Any

from benchmarks import stage
from tests.support import services

_LONGEST_SECONDS = 1800


def run() -> dict[str, Any]:
    if reason := services.why_no_postgresql() or services.why_no_redis():
        sys.exit(reason)
    modes = {"embedded": _measure("embedded")}
    with services.postgresql(durable=True) as database, services.redis() as redis:
        modes["scaled"] = _measure("scaled", DATABASE_URL=database, REDIS_URL=redis)
    print(f"{'':32}{'embedded':>10}{'scaled':>10}")
    for name, figure in modes["scaled"].items():
        print(f"{name.replace('_', ' '):32}{modes['embedded'].get(name, ''):>10}{figure:>10}")
    both = modes.values()
    return {
        "throughput_vs_floor": min(mode["throughput_vs_floor"] for mode in both),
        "moves_lost": sum(mode["moves_lost"] for mode in both),
        "tables_held": modes["embedded"]["tables_held"],
        "recovery_seconds": max(mode["recovery_seconds"] for mode in both),
        "unfair_penalties": sum(mode["unfair_penalties"] for mode in both),
        **modes,
    }


def _measure(mode: str, **settings: str) -> dict[str, float]:
    """In a process of its own, because Django's settings are read once."""
    print(f"Loading Upcard in {mode} mode. This takes about twelve minutes.", flush=True)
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
    recovery = max(figures["restart_recovery_s"], figures["overload_recovery_s"])
    return figures | {"recovery_seconds": recovery}
