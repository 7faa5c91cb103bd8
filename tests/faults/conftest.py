import pytest

from tests.browser.conftest import browser, person  # noqa: F401
from tests.support import services
from tests.support.processes import Install

pytest.register_assert_rewrite("tests.faults.night")


@pytest.fixture
def postgresql():
    """A server of the test's own, which it may crash."""
    if reason := services.why_no_postgresql():
        pytest.skip(reason)
    with services.postgresql_service() as service:
        yield service


@pytest.fixture
def crashable(tmp_path, postgresql, redis, templates):
    database = templates.copy_postgresql(postgresql.url)
    with Install(tmp_path, DATABASE_URL=database, REDIS_URL=redis.url) as install:
        yield install
