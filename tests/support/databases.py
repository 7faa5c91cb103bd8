"""Each test's empty database: copied from one that is migrated once a run, and wiped after use.

Tests commit for real. Inside a transaction that was to be rolled back, no `on_commit` callback
would run, no deferred constraint would be checked, and no other thread would see a row.
"""

import fcntl
import shutil
from contextlib import contextmanager
from functools import cache
from uuid import uuid4

import psycopg
from django.apps import apps
from django.db import connection, transaction

from tests.support.processes import upcard


class Templates:
    """Whichever of a run's processes first needs a template makes it, in their shared folder."""

    def __init__(self, folder):
        self._folder = folder

    def copy_sqlite(self, path):
        with self._lock("sqlite"):
            template = self._folder / "migrated"
            if not template.exists():
                _migrate(UPCARD_DATA=str(self._folder / "migrating"))
                (self._folder / "migrating").rename(template)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.copy(template / "upcard.sqlite3", path)

    def copy_postgresql(self, url):
        """The name of a new database on that server."""
        name = f"test_{uuid4().hex}"
        with self._lock("postgresql"), psycopg.connect(url, autocommit=True) as server:
            if not server.execute("SELECT 1 FROM pg_database WHERE datname = 'migrated'").rowcount:
                server.execute(f"CREATE DATABASE {name}")
                _migrate(UPCARD_DATA=str(self._folder / name), DATABASE_URL=beside(url, name))
                server.execute(f"ALTER DATABASE {name} RENAME TO migrated")
            server.execute(f"CREATE DATABASE {name} TEMPLATE migrated")
        return name

    @contextmanager
    def _lock(self, name):
        with (self._folder / f"{name}.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield


def beside(url, name):
    """The address of another database on the same server."""
    return f"{url.rpartition('/')[0]}/{name}"


def _migrate(**environment):
    done = upcard("migrate", "--skip-checks", **environment)
    assert done.returncode == 0, done.stderr


def wipe():
    """Delete every row. Ids go on counting, so no test can rely on them or meet another's."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_which_tables_have_rows())
        tables = [table for (table,) in cursor.fetchall()]
        with _without_triggers(cursor, tables):
            for table in tables:
                cursor.execute(f'DELETE FROM "{table}"')


@cache
def _which_tables_have_rows():
    tables = (model._meta.db_table for model in apps.get_models(include_auto_created=True))
    return " UNION ".join(f"SELECT '{t}' WHERE EXISTS (SELECT 1 FROM \"{t}\")" for t in tables)


@contextmanager
def _without_triggers(cursor, tables):
    """The audit log's refuse a DELETE."""
    if connection.vendor == "postgresql":
        cursor.execute("SET LOCAL session_replication_role = replica")
        yield
        return
    # Only those found are put back, so a migration that lost one is not covered up.
    cursor.execute("SELECT name, tbl_name, sql FROM sqlite_master WHERE type = 'trigger'")
    triggers = {name: sql for name, table, sql in cursor.fetchall() if table in tables}
    for name in triggers:
        cursor.execute(f"DROP TRIGGER {name}")
    yield
    for sql in triggers.values():
        cursor.execute(sql)
