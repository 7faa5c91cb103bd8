"""A club of 10,000 members and 200,000 results: its pages, its standings, and importing it."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import httpx

from benchmarks import stage

FLOOR = "/sign-out/"
"""A signed-in page that reads nothing of the club's history."""
PAGES = (
    *("/", "/lobby/", "/tournaments/", "/members/", "/members/?q=77", "/members/2/"),
    *("/standings/", "/standings/?page=150", "/standings/?q=77", "/standings/ratings/"),
    *("/standings/seasons/", "/standings/hall-of-fame/", "/standings/attendance/"),
    *("/standings/downloads/", "/challenges/", "/players/2/", "/players/500/"),
    *(f"/api/v1/{name}" for name in ("members", "ladder", "ratings", "titles", "tournaments")),
    *("/api/v1/results", "/api/v1/results?offset=199000", "/api/v1/results?member=2"),
)
FILES = ("/members/roster.csv", "/standings/ladder.xlsx", "/standings/results.csv")
ROSTERS = (5_000, 49_000)
_TRIES = 9


def run() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        print("Building 10,000 members and 200,000 results. This takes about three minutes.")
        command = [sys.executable, "-m", "benchmarks.club_upkeep"]
        upkeep = json.loads(subprocess.check_output(command, env=stage.environment(folder)))
        cookies = {"sessionid": upkeep.pop("session")}
        with stage.serving(folder) as address, httpx.Client(cookies=cookies, timeout=120) as client:
            floor = _milliseconds(client, address + FLOOR)
            pages = {path: _milliseconds(client, address + path) for path in PAGES}
            files = {path: _milliseconds(client, address + path, tries=1) for path in FILES}
        imports = {rows: _import(folder, rows) for rows in (1, *ROSTERS)}

    for path, took in {f"{FLOOR} (the floor)": floor, **pages, **files}.items():
        print(f"{path:40} {took:7.0f} ms {took / floor:6.1f} times the floor")
    for name, seconds in upkeep.items():
        print(f"{name.removesuffix('_s').replace('_', ' '):40} {seconds:7.2f} s")
    for rows, (seconds, megabytes) in imports.items():
        print(f"import of {rows:<30,} {seconds:7.2f} s  {megabytes:.0f} MB")
    return {
        "slowest_page_ms": round(max(pages.values())),
        "slowest_page_vs_floor": round(max(pages.values()) / floor, 1),
        "rebuild_vs_openskill": round(upkeep["rebuild_s"] / upkeep["openskill_alone_s"], 1),
        "new_result_vs_rebuild": round(upkeep["new_result_s"] / upkeep["rebuild_s"], 4),
        **{name: round(seconds, 3) for name, seconds in upkeep.items()},
        **_growth(imports),
    }


def _milliseconds(client: httpx.Client, address: str, tries: int = _TRIES) -> float:
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        client.get(address).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def _import(folder: str, rows: int) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    roster = Path(folder, "roster.csv")
    lines = (
        f"New {rows} {n},Made Up {n},new{n}@example.org,{rows}-{n},{1200 + n % 700},2024-03-14"
        for n in range(rows)
    )
    roster.write_text("\n".join(["Screen name,Full name,Email,Member #,Rating,Joined", *lines]))
    command, began = [stage.UPCARD, "import-roster", str(roster)], time.perf_counter()
    child = subprocess.Popen(command, env=stage.environment(folder), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    if status:
        sys.exit(f"The import of {rows} rows failed.")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _growth(imports: dict[int, tuple[float, float]]) -> dict[str, float]:
    """A row's cost in the large file over its cost in the small one. In step is 1 or less."""
    small, large = ROSTERS
    return {
        name: round(
            ((imports[large][at] - imports[1][at]) / large)
            / ((imports[small][at] - imports[1][at]) / small),
            2,
        )
        for at, name in enumerate(("import_time_growth", "import_memory_growth"))
    }
