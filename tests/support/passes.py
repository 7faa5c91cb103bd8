"""Which tests a run has, on which database and in what order. CI's runs are thorough."""

import inspect
import os
from itertools import islice

from django.conf import settings

IS_THOROUGH = "true" in (os.environ.get("CI"), os.environ.get("THOROUGH"))
_HAND_WRITTEN_SQL = (
    *(
        "tests/audit/",
        "tests/club/",
        "tests/toolkit/",
        "tests/operations/",
        "tests/project/test_database",
    ),
    *("tests/faults/test_races", "tests/live/test_socket", "tests/notices/test_telling"),
    *("tests/roster/test_importing", "tests/standings/test_ladder", "tests/tables/test_moves"),
)


def has(item):
    """SQLite's pass has every test. PostgreSQL's has those that concern it, or all that could."""
    if item.get_closest_marker("thorough") and not IS_THOROUGH:
        return False
    if not settings.DATABASE_URL:
        return not item.get_closest_marker("postgresql")
    if "db" not in item.fixturenames or "browser" in item.fixturenames:
        return False
    return not item.get_closest_marker("sqlite") and (IS_THOROUGH or _concerns_postgresql(item))


def in_shares(items, processes):
    """xdist first gives each process an equal run of the list, and later steals from their ends.

    So each run begins with its part of the long tests and of the browser's, and the whole ends
    with quick ones, which are easy to share out.
    """
    items = sorted(items, key=lambda item: item.path)
    long = sorted(filter(_seconds, items), key=_seconds, reverse=True)
    rest = [item for item in items if not _seconds(item)]
    in_browser = [item for item in rest if "browser" in item.fixturenames]
    quick = (item for item in rest if "browser" not in item.fixturenames)
    shares = [[] for _ in range(processes)]
    for item in [*long, *in_browser]:
        min(shares, key=lambda share: sum(_seconds(each) or 4 for each in share)).append(item)
    ordered = []
    for place, share in enumerate(shares):
        size = (len(items) - len(ordered)) // (processes - place)
        ordered += [*share, *islice(quick, max(0, size - len(share)))]
    return [*ordered, *quick]


def _seconds(item):
    marker = item.get_closest_marker("long")
    return marker.kwargs["seconds"] if marker else 0


def _concerns_postgresql(item):
    """SQLite ignores row locks, so it proves nothing about a race."""
    return (
        item.get_closest_marker("postgresql")
        or item.nodeid.startswith(_HAND_WRITTEN_SQL)
        or "together(" in inspect.getsource(item.function)
    )
