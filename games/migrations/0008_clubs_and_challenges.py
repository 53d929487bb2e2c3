"""Ties a game to its club or its challenge, and lets an organiser decide it."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0007_seats_out_and_ties"),
        ("maps", "0004_generated_maps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="club",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="walled",
            field=models.BooleanField(
                default=False, help_text="Its club is private. It is unlisted too."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="withheld_until",
            field=models.DateTimeField(
                blank=True,
                help_text="The end of the daily challenge that it is a try at.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="move",
            name="retirement",
            field=models.CharField(
                blank=True,
                choices=[
                    ("resigned", "resigned"),
                    ("timed_out", "ran out of time"),
                    ("left", "left the site"),
                    ("ended", "ended by a moderator"),
                    ("decided", "decided by an organiser"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="out",
            field=models.CharField(
                blank=True,
                choices=[
                    ("resigned", "resigned"),
                    ("timed_out", "out of time"),
                    ("left", "left the site"),
                    ("ended", "stopped"),
                    ("decided", "stopped by an organiser"),
                    ("beaten", "out"),
                    ("finished", "finished"),
                ],
                help_text="If it retired, or others played on.",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "-changed_at", "id"],
                name="club_games",
            ),
        ),
    ]
