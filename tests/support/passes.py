"""Which tests a run has, and on which database. CI's runs are thorough."""

import inspect
import os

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


def _concerns_postgresql(item):
    """SQLite ignores row locks, so it proves nothing about a race."""
    return (
        item.get_closest_marker("postgresql")
        or item.nodeid.startswith(_HAND_WRITTEN_SQL)
        or "together(" in inspect.getsource(item.function)
    )
