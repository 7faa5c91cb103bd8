from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ABORT = "BEGIN SELECT RAISE(ABORT, 'The audit log is append-only.'); END"
MAKE = {
    "sqlite": [
        f"CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit_action {_ABORT}",
        f"CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit_action {_ABORT}",
        # INSERT OR REPLACE deletes the old row without firing the trigger above.
        "CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit_action "
        f"WHEN EXISTS (SELECT 1 FROM audit_action WHERE id = NEW.id) {_ABORT}",
    ],
    "postgresql": [
        """
        CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE integrity_constraint_violation USING MESSAGE = 'The audit log is append-only.';
        END $$
        """,
        "CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON audit_action "
        "FOR EACH ROW EXECUTE FUNCTION audit_refuse()",
    ],
}
DROP = {
    "sqlite": [f"DROP TRIGGER audit_no_{what}" for what in ("update", "delete", "replace")],
    "postgresql": ["DROP FUNCTION audit_refuse CASCADE"],
}


def make_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in MAKE[editor.connection.vendor]:
        editor.execute(statement, params=None)


def drop_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0002_before_and_after"),
    ]

    operations = [
        migrations.AlterModelOptions(name="action", options={"base_manager_name": "objects"}),
        migrations.RunPython(make_triggers, drop_triggers),
    ]
