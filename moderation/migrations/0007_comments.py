"""Lets a report and a decision be about a comment."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0009_comments"),
        ("moderation", "0006_clubs_and_competitions"),
    ]

    operations = [
        migrations.CreateModel(
            name="MapComment",
            fields=[],
            options={
                "verbose_name": "comment",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("maps.comment",),
        ),
        migrations.AddField(
            model_name="case",
            name="comment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cases",
                to="maps.comment",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="comment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="decisions",
                to="maps.comment",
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
                    ("comment", "Comment"),
                ],
                max_length=20,
                verbose_name="subject",
            ),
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
                    ("hide_comment", "Hide the comment"),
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
