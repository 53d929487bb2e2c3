"""Marks pupils, and accounts that are programs."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guests_and_follows"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="bot",
            field=models.BooleanField(
                default=False, help_text="A program makes their moves.", verbose_name="program"
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="pupil",
            field=models.BooleanField(
                default=False, editable=False, help_text="They live in one class."
            ),
        ),
    ]
