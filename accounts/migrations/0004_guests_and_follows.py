"""Adds guests, and following."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_list_sign_ins"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="guest",
            field=models.BooleanField(
                default=False, editable=False, help_text="They have not signed up."
            ),
        ),
        migrations.CreateModel(
            name="GuestAccount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
                ),
                ("leased_until", models.DateTimeField(blank=True, editable=False, null=True)),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("last_error", models.TextField(blank=True, editable=False)),
                (
                    "made_by",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="A digest of the form that made them.",
                        max_length=64,
                    ),
                ),
                (
                    "became",
                    models.ForeignKey(
                        help_text="The account that took their games. Old notices name them by it.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guest_accounts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Follow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "followed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="followed_by",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="follows",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "followed"), name="one_follow")
                ],
            },
        ),
    ]
