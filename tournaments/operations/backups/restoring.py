"""Builds the tables as they were when the backup was made, fills them, and migrates from there."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from gin import Refusal
from tournaments.club import clock
from tournaments.club.models import Club
from tournaments.operations import locks, versions
from tournaments.operations.backups import archive, postgresql, rows, saving, sqlite
from tournaments.operations.files import whole_or_not_at_all


@dataclass(frozen=True)
class Restored:
    header: archive.Header
    kept_aside: Path | None


def restore(path: Path, *, replace: bool) -> Restored:
    header = archive.check(path)
    with locks.using_the_data(alone=True, advice="Stop it, then restore."):
        is_taken = _is_taken()
        if is_taken and not replace:
            raise Refusal(
                f"The database {connection.settings_dict['NAME']} is not empty. To put the backup "
                "in its place add --replace, or restore somewhere else."
            )
        try:
            kept_aside = _keep_aside() if is_taken else None
            _put_in_place(path, header)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            raise Refusal(f"Cannot restore {path}: {cause}. Nothing was changed.") from None
    return Restored(header, kept_aside)


def _is_taken() -> bool:
    try:
        versions.check_is_ours()
        tables = connection.introspection.table_names()
        return Club._meta.db_table in tables and Club.objects.exists()
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        # A damaged file may be all that is left of a club.
        return True


def _keep_aside() -> Path | None:
    place = settings.DATA_FOLDER / f"before-restore-{clock.wall():%Y%m%d-%H%M%S}"
    if connection.vendor == "sqlite":
        return sqlite.keep_aside(place)
    if versions.is_newer(versions.applied()):
        return None
    return saving.back_up(place.with_suffix(archive.SUFFIX))


def _put_in_place(path: Path, header: archive.Header) -> None:
    database = sqlite if connection.vendor == "sqlite" else postgresql
    with whole_or_not_at_all(settings.SECRET_KEY_FILE) as key:
        key.write_text(header.secret_key + "\n")
        with database.replacing():
            _migrate(header.migrations)
            _fill(path, versions.models_at(header.migrations))
            _migrate(None)
            emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _migrate(wanted: list[versions.Migration] | None) -> None:
    """Apply just these, or else all that are left."""
    executor = MigrationExecutor(connection, _between_migrations)
    latest = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(latest)
        if wanted is None or (migration.app_label, migration.name) in wanted
    ]
    executor.migrate(latest, plan)


def _between_migrations(*progress: object) -> None:
    # They share one transaction here, and PostgreSQL alters no table that has checks put off.
    if connection.vendor == "postgresql":
        connection.check_constraints()


@transaction.atomic
def _fill(path: Path, models: dict[str, type[Model]]) -> None:
    database = sqlite if connection.vendor == "sqlite" else postgresql
    with connection.cursor() as cursor:
        # The backup has its own copy of any row that a migration makes.
        for name in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    missing = set(models)
    try:
        for table, batch in archive.batches(path):
            model = models[table.name]
            _insert(model, table, batch)
            if table.last_id and (counter := model._meta.auto_field):
                database.set_last_id(table.name, str(counter.column), table.last_id)
            missing.discard(table.name)
    except (ValueError, TypeError, KeyError):
        raise archive.damaged(path) from None
    if missing:
        raise archive.damaged(path)
    connection.check_constraints()


def _insert(model: type[Model], table: archive.Table, batch: list[archive.Row]) -> None:
    try:
        rows.insert(model, table.columns, batch)
    except DatabaseError as error:
        raise DatabaseError(f"in the table {table.name}, {error}") from None
