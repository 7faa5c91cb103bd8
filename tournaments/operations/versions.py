"""Data's version is the set of migrations that have been applied to it."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from gin import Refusal

Migration = tuple[str, str]
_FIRST = ("club", "0001_initial")


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_newer(migrations: Collection[Migration]) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = {key for migration in on_disk.values() for key in migration.replaces}
    return bool(set(migrations) - set(on_disk) - squashed)


def check_is_ours() -> None:
    migrations = applied()
    if _FIRST not in migrations and is_newer(migrations):
        name = connection.settings_dict["NAME"]
        raise Refusal(f"The database {name} belongs to another program. Give Upcard its own.")


def check_not_newer() -> None:
    check_is_ours()
    if is_newer(applied()):
        raise Refusal(
            "This club’s data is from a newer version of Upcard, and was left as it is. Install "
            "that version, or restore a backup that was made before the upgrade."
        )


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Each table's model as it was then, by the table's name."""
    loader = MigrationLoader(None, replace_migrations=False)
    models = loader.graph.make_state(list(migrations)).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}
