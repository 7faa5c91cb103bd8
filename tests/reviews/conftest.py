import pytest

from tests.support.cases import SETS_ONLY


@pytest.fixture
def night(event, rig):
    """A v D is called, and its winner meets B."""
    night = event("ABCD", **SETS_ONLY)
    night.play("BC")
    return night
