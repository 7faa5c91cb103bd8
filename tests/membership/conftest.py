import pytest
from django.db import connection

from tournaments.players.signals import records_changed


@pytest.fixture
def changed_records():
    """The ids of each `records_changed`, which must come inside a transaction."""
    heard = []

    def hear(player_ids, **signal):
        assert connection.in_atomic_block
        heard.append(sorted(player_ids))

    records_changed.connect(hear)
    yield heard
    records_changed.disconnect(hear)
