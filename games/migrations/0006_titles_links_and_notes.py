"""Adds titles, casual and quick games, seats that are kept for a link, ties and notes."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_reratings_and_long_lists"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="among_friends",
            field=models.BooleanField(
                default=False, help_text="All came by its invite link, as settled at its start."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="casual",
            field=models.BooleanField(default=False, help_text="It was asked not to count."),
        ),
        migrations.AddField(
            model_name="game",
            name="quick",
            field=models.BooleanField(default=False, help_text="It was set up by quick pairing."),
        ),
        migrations.AddField(
            model_name="game",
            name="title",
            field=models.CharField(blank=True, help_text="Its creator's own words.", max_length=60),
        ),
        migrations.AddField(
            model_name="game",
            name="title_hidden",
            field=models.BooleanField(default=False, help_text="By a moderator."),
        ),
        migrations.AddField(
            model_name="rating",
            name="tied",
            field=models.PositiveIntegerField(default=0, help_text="Shared the first place."),
        ),
        migrations.AddField(
            model_name="seat",
            name="by_link",
            field=models.BooleanField(
                default=False, help_text="While it is open, it takes the invite link."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="out",
            field=models.CharField(
                blank=True,
                choices=[
                    ("resigned", "resigned"),
                    ("timed_out", "out of time"),
                    ("left", "left the site"),
                    ("ended", "stopped"),
                    ("beaten", "out"),
                    ("finished", "finished"),
                ],
                help_text="If it retired, or others played on.",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="game_notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "game"), name="one_note")],
            },
        ),
    ]
