from typing import Any

from django.db import migrations


def ask_for_a_rebuild(apps: Any, schema_editor: Any) -> None:
    """The job does the work, so that an upgrade does not wait for it."""
    if apps.get_model("events", "Result").objects.exists():
        apps.get_model("standings", "Pending").objects.create(subject="everything")


class Migration(migrations.Migration):
    dependencies = [("standings", "0001_initial")]

    operations = [migrations.RunPython(ask_for_a_rebuild, migrations.RunPython.noop)]
