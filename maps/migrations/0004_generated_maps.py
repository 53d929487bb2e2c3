"""Marks the maps that the site makes for a challenge."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0003_phrases"),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="generated",
            field=models.BooleanField(
                default=False,
                help_text="The site made it for a challenge. It is not in the gallery.",
            ),
        ),
        migrations.AddField(
            model_name="map",
            name="withheld",
            field=models.BooleanField(
                default=False,
                help_text="Its challenge is on, so it is not analysed or played freely.",
            ),
        ),
    ]
