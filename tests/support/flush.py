"""Between tests Django empties SQLite with DELETE, which the audit log's triggers refuse."""

from django.db.backends.sqlite3.base import DatabaseWrapper


def lift_triggers_while_flushing():
    flush = DatabaseWrapper.ops_class.execute_sql_flush

    def without_triggers(operations, statements):
        # Only those found are put back, so a migration that lost one is not covered up.
        with operations.connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
        drops = [f"DROP TRIGGER {name}" for name in triggers]
        flush(operations, [*drops, *statements, *triggers.values()])

    DatabaseWrapper.ops_class.execute_sql_flush = without_triggers
