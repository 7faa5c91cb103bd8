import gc
import logging
import os
import socket
import threading
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial

import pytest
import uvicorn
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support import cards, databases, passes, services
from tests.support.club import called_table, deal_at, member
from tests.support.event import Event
from tests.support.processes import Install
from tests.support.sockets import Socket
from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.players import presence
from tournaments.players.models import Role
from tournaments.players.signals import records_changed
from tournaments.tables.playing import flow, history
from tournaments.toolkit import broadcast, chance, memory

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not passes.has(item)])
    items[:] = filter(passes.has, items)


def pytest_collection_finish():
    # Looking through everything that was imported for garbage would take a tenth of a run.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def templates(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return databases.Templates(own if worker_id == "master" else own.parent)


@pytest.fixture(scope="session")
def django_db_setup(templates, django_db_blocker):
    """In place of pytest-django's, which would migrate a database in every process."""
    if connection.vendor == "sqlite":
        templates.copy_sqlite(name := settings.DATA_FOLDER / "test.sqlite3")
    else:
        name = templates.copy_postgresql(settings.DATABASE_URL)
        connection.close_pool()
    connection.settings_dict["NAME"] = str(name)
    with django_db_blocker.unblock():
        databases.wipe()


@pytest.fixture
def db(django_db_setup, django_db_blocker):
    """In place of pytest-django's. The database is empty, and its transactions are real."""
    with django_db_blocker.unblock():
        yield
        databases.wipe()
        if connection.vendor == "postgresql":
            connection.close()


@pytest.fixture
def empty(db, caplog):
    """A database with no club yet, on a virtual clock that stands at noon in New York."""
    history.forget()
    memory.forget()
    presence.store_renewals()
    for cache in caches.all():
        cache.clear()
    with chance.seeded(1), clock.virtual(datetime(2027, 1, 8, 17, tzinfo=UTC)) as time:
        yield time
    # Sweeps and signals log a fault and go on, which would otherwise hide it from the test.
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, caplog.text


@pytest.fixture
def time(empty):
    """A club, and its clock."""
    Club.objects.create(name="Test Club", time_zone="America/New_York")
    return empty


@pytest.fixture
def mae(time):
    return member("Mae")


@pytest.fixture
def otis(time):
    return member("Otis")


@pytest.fixture
def tess(time):
    return member("Tess", role=Role.TD)


@pytest.fixture
def ada(time):
    return member("Ada", role=Role.ADMIN)


@pytest.fixture
def event(tess):
    """Starts a tournament of Tess's, seeded in the order of the names: `event("ABCD", "swiss")`."""
    return partial(Event, tess)


@pytest.fixture
def rig(monkeypatch):
    """Fix every deal. Until it is called, seat 0 moves first and is one card from gin."""

    def fix(**deal):
        monkeypatch.setattr(flow, "shuffle", lambda *given: cards.deal(**deal))

    fix()
    return fix


@pytest.fixture
def table(time, rig, mae, otis):
    """Garden Gin, just dealt, with Mae to move."""
    return deal_at(time, called_table(mae, otis))


@pytest.fixture
def signed_in():
    def client_for(player):
        client = Client()
        client.force_login(player)
        return client

    return client_for


@pytest.fixture
def broadcasts(monkeypatch):
    """Swallows every broadcast, and lists it as (group, message)."""
    sent = []
    monkeypatch.setattr(broadcast, "send", lambda *broadcast: sent.append(broadcast))
    return sent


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


@pytest.fixture
def server(time):
    """The real application under uvicorn, in a thread, so that the test keeps the clock."""
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config("tournaments.project.asgi:application", lifespan="off", log_config=None)
    running = uvicorn.Server(config)
    running.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
    thread.start()
    services.wait_until(lambda: running.started, "the server")
    yield running
    running.should_exit = True
    thread.join(timeout=10)


@pytest.fixture
def connect(server, signed_in):
    """Opens a page's socket as a player (or as a client's session), and waits for its state."""
    with ExitStack() as stack:

        def open_socket(who, path, wait=True):
            client = who if isinstance(who, Client) else who and signed_in(who)
            opened = Socket(server.address, path, client and client.session.session_key)
            stack.callback(opened.close)
            if wait:
                opened.expect('id="pulse"')
            return opened

        yield open_socket


@pytest.fixture
def unmigrated(tmp_path):
    with Install(tmp_path) as install:
        yield install


@pytest.fixture
def embedded(unmigrated):
    return unmigrated.with_tables()


@pytest.fixture
def unmigrated_scaled(tmp_path):
    if reason := services.why_no_postgresql() or services.why_no_redis():
        pytest.skip(reason)
    with (
        services.postgresql() as database,
        services.redis() as redis,
        Install(tmp_path, DATABASE_URL=database, REDIS_URL=redis) as install,
    ):
        yield install


@pytest.fixture
def scaled(unmigrated_scaled):
    return unmigrated_scaled.with_tables()
