"""Marks a deleted map that a game, a remix or a report still needs."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0005_credit_from_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="deleted",
            field=models.BooleanField(
                default=False,
                help_text="By its author. It is kept for a game, a remix or a report.",
            ),
        ),
    ]
