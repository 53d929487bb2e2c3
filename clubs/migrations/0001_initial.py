"""Clubs and their members."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import clubs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("maps", "0004_generated_maps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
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
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "private",
                    models.BooleanField(
                        help_text="It never changes, so its games can keep a copy."
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=clubs.models.new_code, editable=False, max_length=8, unique=True
                    ),
                ),
                (
                    "class_since",
                    models.DateTimeField(blank=True, help_text="Its first pupils came.", null=True),
                ),
                (
                    "chat",
                    models.BooleanField(
                        default=False, help_text="In a class: whether its games have chat."
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False, help_text="It can be read, but not played in."
                    ),
                ),
                (
                    "closed",
                    models.BooleanField(
                        default=False, help_text="Deleted, or closed by a moderator."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("maps", models.ManyToManyField(blank=True, related_name="clubs", to="maps.map")),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "owner"),
                            ("organiser", "organiser"),
                            ("member", "member"),
                            ("pupil", "pupil"),
                        ],
                        default="member",
                        max_length=10,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("club", "user"), name="one_membership")
                ],
            },
        ),
    ]
