import pytest

from tournaments.live import feed


@pytest.fixture
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.2)


@pytest.fixture
def no_heartbeat(monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 3600)
