"""Lets clubs and competitions be reported and decided on."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("competitions", "0001_initial"),
        ("moderation", "0005_hiding_a_title"),
    ]

    operations = [
        migrations.CreateModel(
            name="HeldCompetition",
            fields=[],
            options={
                "verbose_name": "competition",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("competitions.competition",),
        ),
        migrations.CreateModel(
            name="RunClub",
            fields=[],
            options={
                "verbose_name": "club",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("clubs.club",),
        ),
        migrations.AddField(
            model_name="case",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cases",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cases",
                to="competitions.competition",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="decisions",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="decisions",
                to="competitions.competition",
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="about",
            field=models.CharField(
                choices=[
                    ("map", "Map"),
                    ("message", "Message"),
                    ("player", "Player"),
                    ("club", "Club"),
                    ("competition", "Competition"),
                ],
                max_length=20,
                verbose_name="subject",
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="key",
            field=models.PositiveBigIntegerField(help_text="The id of what it is about."),
        ),
        migrations.AlterField(
            model_name="decision",
            name="what",
            field=models.CharField(
                choices=[
                    ("publish", "Publish"),
                    ("send_back", "Send back"),
                    ("feature", "Feature the map"),
                    ("take_down", "Take the map down"),
                    ("hide", "Hide the message"),
                    ("warn", "Warn"),
                    ("mute", "Mute"),
                    ("suspend", "Suspend"),
                    ("rename", "Rename"),
                    ("ban", "Ban"),
                    ("delete", "Delete the account"),
                    ("end", "End the game"),
                    ("annul", "Annul the game"),
                    ("hide_title", "Hide the game's title"),
                    ("rename_club", "Rename the club"),
                    ("close_club", "Close the club"),
                    ("rename_competition", "Rename the competition"),
                    ("close_competition", "Close the competition"),
                    ("dismiss", "Dismiss the report"),
                ],
                max_length=20,
                verbose_name="measure",
            ),
        ),
    ]
