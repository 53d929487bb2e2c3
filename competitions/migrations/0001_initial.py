"""Competitions and daily challenges."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import database.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0008_clubs_and_challenges"),
        ("maps", "0004_generated_maps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Competition",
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
                ("name", models.CharField(max_length=60)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                            ("knockout", "Knockout"),
                            ("grand_prix", "Grand prix"),
                            ("ladder", "Ladder"),
                        ],
                        max_length=20,
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("clock", models.JSONField()),
                ("options", models.JSONField()),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Settled at the start.", null=True
                    ),
                ),
                ("legs", models.PositiveSmallIntegerField(default=2)),
                (
                    "fresh_maps",
                    models.PositiveSmallIntegerField(default=0, help_text="How many to generate."),
                ),
                ("allows_bots", models.BooleanField(default=False)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for entries"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "remark",
                    database.fields.PhrasesField(
                        blank=True, default=str, help_text="Why it was cut short or cancelled."
                    ),
                ),
                (
                    "closed",
                    models.BooleanField(default=False, help_text="A moderator has hidden it."),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="competitions",
                        to="clubs.club",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="competitions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Daily",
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
                ("date", models.DateField()),
                ("kind", models.CharField(max_length=30)),
                ("opening", models.JSONField(blank=True, null=True)),
                ("par", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("answer", database.fields.PhrasesField(default=list, editable=False)),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="maps.revision",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily challenge",
                "ordering": ["-date", "kind"],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counts", models.BooleanField()),
                (
                    "moves",
                    models.PositiveIntegerField(
                        blank=True, help_text="Once its game is over.", null=True
                    ),
                ),
                (
                    "score",
                    models.JSONField(
                        blank=True,
                        help_text="If it was solved in time. Lower is better.",
                        null=True,
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempt",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="competitions.daily",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField(default=0)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="At the end.", null=True
                    ),
                ),
                ("told_of_end", models.BooleanField(default=False)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="competitions.competition",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["seed", "id"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("slot", models.PositiveSmallIntegerField(default=0)),
                ("entries", models.JSONField(help_text="Their ids, by seat.")),
                ("bye", models.BooleanField(default=False)),
                (
                    "begun",
                    models.BooleanField(
                        default=False, help_text="Its game is set up, and its players told."
                    ),
                ),
                (
                    "walkover",
                    models.JSONField(
                        default=list, help_text="If it has no game: who were still there."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="competitions.competition",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches_decided",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="competitions.competition",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="maps.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("date", "kind"), name="one_a_day"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("counts", True)), fields=("daily", "user"), name="counted_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at", None)),
                fields=("competition", "user"),
                name="entered_once",
            ),
        ),
    ]
