import django.db.models.deletion
from django.db import migrations, models

import tournaments.club.clock


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0007_waits"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="barred",
            field=models.BooleanField(
                default=False,
                help_text="Removed for conduct, suspended or banned: wins nothing more.",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="ended_at",
            field=models.DateTimeField(
                default=tournaments.club.clock.wall, help_text="A correction keeps it."
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="first",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="events.entry",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="second",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="events.entry",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="was_played",
            field=models.BooleanField(default=True, help_text="A card was dealt."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="leavers_keep_titles",
            field=models.BooleanField(
                default=True,
                help_text="Off for one that ended before 0.2.0, which keeps its champion.",
            ),
        ),
    ]
