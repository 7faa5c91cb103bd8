from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import F, Q


def fill_in(apps: Any, schema_editor: Any) -> None:
    # Accepting a challenge put off the end of its first fortnight.
    was_put_off = Q(lapses_at__gt=F("made_at") + timedelta(days=14, seconds=1))
    accepted = was_put_off | Q(state="accepted") | Q(reported_at__isnull=False)
    apps.get_model("standings", "Challenge").objects.filter(accepted).update(was_accepted=True)
    if apps.get_model("standings", "Meeting").objects.exists():
        apps.get_model("standings", "Pending").objects.create(subject="everything")


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0003_indexes_for_a_long_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="on_a_rule",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="challenge",
            name="was_accepted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="meeting",
            name="on_a_rule",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
