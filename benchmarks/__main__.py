"""`make bench [ONLY=name]`. Each benchmark prints its report, and then the same as a JSON line."""

import json
import sys

from benchmarks import club, load, pairing, table

BENCHMARKS = {"table": table.run, "pairing": pairing.run, "club": club.run, "load": load.run}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"There is no benchmark “{unknown[0]}”. There are: {', '.join(BENCHMARKS)}.")
    for name in names or BENCHMARKS:
        print(json.dumps({"benchmark": name} | BENCHMARKS[name]()))


if __name__ == "__main__":
    main(sys.argv[1:])
