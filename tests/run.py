"""`make test`: the database tests on a throwaway PostgreSQL, then every test on SQLite."""

import os
import subprocess
import sys

from tests.support import services

NO_TESTS_COLLECTED = 5


def pytest(arguments, **environment):
    # A whole run mostly waits for real clocks, so it gains from more processes than cores.
    parallel = [] if arguments else ["--numprocesses=3", "--dist=worksteal"]
    command = [sys.executable, "-m", "pytest", *parallel, *arguments]
    return subprocess.run(command, env=os.environ | environment).returncode


def main(arguments):
    if reason := services.why_no_postgresql():
        print(f"Skipped the pass on PostgreSQL: {reason}", flush=True)
        if os.environ.get("CI") == "true":
            return 1
        return pytest(arguments)

    print("First the database tests, on PostgreSQL.", flush=True)
    with services.postgresql() as url:
        first = pytest(arguments, UPCARD_TEST_DATABASE_URL=url)
    if first not in (0, NO_TESTS_COLLECTED):
        return first
    print("\nNow every test, on SQLite.", flush=True)
    second = pytest(arguments)
    return first if second == NO_TESTS_COLLECTED else second


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
