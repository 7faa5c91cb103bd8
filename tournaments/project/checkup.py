"""The health endpoint's checks, and those that are too slow or too private for it."""

from datetime import UTC, datetime
from importlib.metadata import version

from django.conf import settings
from django.db import DatabaseError

from gin import Refusal
from tournaments.operations import health
from tournaments.operations.backups import nightly
from tournaments.operations.health import Finding
from tournaments.project import database


def describe() -> str:
    mode = "scaled" if settings.REDIS_URL else "embedded"
    engine = "PostgreSQL" if settings.DATABASE_URL else "SQLite"
    lines = [f"Upcard {version('upcard')}, {mode} on {engine}, in {settings.DATA_FOLDER}"]
    if kept := nightly.kept():
        made_at = datetime.fromtimestamp(kept[-1].stat().st_mtime, UTC)
        lines.append(f"The latest nightly backup was made on {made_at:%Y-%m-%d at %H:%M} UTC.")
    elif settings.NIGHTLY_BACKUPS:
        lines.append("There is no nightly backup yet.")
    return "\n".join(lines) + "\n"


def examine() -> list[Finding]:
    disk = Finding("disk", "" if nightly.has_room() else "It is nearly full. Make room on it.")
    if trouble := _database_trouble():
        return [Finding("database", trouble), health.layer(), disk]
    return [*health.of_everything(), disk]


def _database_trouble() -> str:
    try:
        database.check_reachable()
        if not database.is_up_to_date():
            return (
                "It is empty, or from an earlier version. Run `upcard serve`, or name the club’s "
                "folder with --data."
            )
    except Refusal as refusal:
        return str(refusal)
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        return f"{health.database_advice()} ({cause})"
    return ""
