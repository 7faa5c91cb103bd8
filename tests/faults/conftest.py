import pytest

from tests.browser.conftest import browser, person  # noqa: F401
from tests.support import services
from tests.support.processes import Install

pytest.register_assert_rewrite("tests.faults.night")


@pytest.fixture
def postgresql():
    if reason := services.why_no_postgresql():
        pytest.skip(reason)
    with services.postgresql_service() as service:
        yield service


@pytest.fixture
def redis():
    if reason := services.why_no_redis():
        pytest.skip(reason)
    with services.redis_service() as service:
        yield service


@pytest.fixture
def scaled(tmp_path, postgresql, redis):
    with Install(tmp_path, DATABASE_URL=postgresql.url, REDIS_URL=redis.url) as install:
        yield install.with_tables()
