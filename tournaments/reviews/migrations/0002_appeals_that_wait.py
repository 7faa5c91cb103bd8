from typing import Any

from django.db import migrations, models


def mark_who_waits(apps: Any, schema_editor: Any) -> None:
    for case in apps.get_model("reviews", "Case").objects.filter(state="open"):
        if appeal := case.statements.filter(is_appeal=True).last():
            case.parties.filter(player=appeal.author).update(has_appealed=True)
        else:
            case.parties.filter(is_subject=True).update(has_appealed=True)
            case.parties.update(has_news=case.match.state == "ended")


class Migration(migrations.Migration):
    dependencies = [
        ("reviews", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="is_void",
            field=models.BooleanField(
                default=False, help_text="The play that it is about is void."
            ),
        ),
        migrations.AddField(
            model_name="party",
            name="has_appealed",
            field=models.BooleanField(default=False, help_text="And waits for a ruling."),
        ),
        migrations.RunPython(mark_who_waits, migrations.RunPython.noop),
    ]
