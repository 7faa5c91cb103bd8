"""`make test`: the tests that concern PostgreSQL on a throwaway one, then every test on SQLite."""

import os
import subprocess
import sys

from tests.support import services

NO_TESTS_COLLECTED = 5


def pytest(arguments, processes=3, **environment):
    # Much of a whole run waits for real clocks, so it gains from more processes than cores.
    parallel = [] if arguments else [f"--numprocesses={processes}", "--dist=worksteal"]
    command = [sys.executable, "-m", "pytest", *parallel, *arguments]
    return subprocess.run(command, env=os.environ | environment).returncode


def main(arguments):
    # The tests start a hundred processes, each of which would otherwise compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments:
        os.environ["THOROUGH"] = "true"
    if reason := services.why_no_postgresql():
        print(f"Skipped the pass on PostgreSQL: {reason}", flush=True)
        if os.environ.get("CI") == "true":
            return 1
        return pytest(arguments)

    print("First the tests on PostgreSQL.", flush=True)
    with services.postgresql() as url:
        first = pytest(arguments, processes=2, UPCARD_TEST_DATABASE_URL=url)
    if first not in (0, NO_TESTS_COLLECTED):
        return first
    print("\nNow every test, on SQLite.", flush=True)
    second = pytest(arguments)
    return first if second == NO_TESTS_COLLECTED else second


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
