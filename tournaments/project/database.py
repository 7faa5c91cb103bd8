"""Brings the database up to date when a server starts."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.club import clock
from tournaments.operations import versions
from tournaments.operations.files import whole_or_not_at_all

_MIGRATION_LOCK = int.from_bytes(b"upcard")


def check_reachable() -> None:
    """Fail with the server's own words. The pool would only time out without saying why."""
    if connection.vendor == "postgresql":
        import psycopg

        with connection.wrap_database_errors:
            psycopg.connect(**connection.get_connection_params()).close()


def is_up_to_date() -> bool:
    """Data from a newer version is refused."""
    versions.check_not_newer()
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    with _one_process_at_a_time():
        if is_up_to_date():
            return
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            _copy_aside(Path(connection.settings_dict["NAME"]))
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def create_throwaway() -> None:
    """Make an empty database's tables straight from the models, in a tenth of the migrations' time.

    It lacks the audit log's triggers, so it is never for a club that is to be kept.
    """
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
    executor = MigrationExecutor(connection)
    for app, name in executor.loader.graph.nodes:
        executor.recorder.record_applied(app, name)


def _copy_aside(database: Path) -> None:
    copy = database.with_name(f"before-upgrade-{clock.wall():%Y%m%d-%H%M%S}.sqlite3")
    with whole_or_not_at_all(copy) as draft, closing(sqlite3.connect(draft)) as target:
        connection.connection.backup(target)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
