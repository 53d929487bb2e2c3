"""Keeps the originals that an uploaded file names."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0004_generated_maps"),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="based_on",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="The originals that only an uploaded file vouches for. They precede `remix_of`.",
            ),
        ),
    ]
