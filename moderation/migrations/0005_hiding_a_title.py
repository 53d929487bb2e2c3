"""Adds the measure that hides a game's title."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_erasures"),
    ]

    operations = [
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
                    ("dismiss", "Dismiss the report"),
                ],
                max_length=20,
                verbose_name="measure",
            ),
        ),
    ]
