import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("maps", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "due_at",
                    models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
                ),
                ("leased_until", models.DateTimeField(blank=True, editable=False, null=True)),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("last_error", models.TextField(blank=True, editable=False)),
                (
                    "id",
                    models.CharField(
                        default=games.models.game.unguessable,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "invite_key",
                    models.CharField(
                        default=games.models.game.unguessable, max_length=10, unique=True
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("options", models.JSONField()),
                ("clock", models.JSONField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[("public", "Public"), ("unlisted", "Unlisted")], max_length=10
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "expired",
                    models.BooleanField(
                        default=False, help_text="It was cancelled for lack of players."
                    ),
                ),
                (
                    "rated",
                    models.BooleanField(
                        default=False, help_text="It counts, as settled at its start."
                    ),
                ),
                (
                    "annulled",
                    models.BooleanField(
                        default=False, help_text="A moderator has struck its result."
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("ply", models.PositiveIntegerField(default=0)),
                (
                    "opening",
                    models.JSONField(
                        blank=True, help_text="The state before the first move.", null=True
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        blank=True, help_text="A cache of replaying the moves.", null=True
                    ),
                ),
                (
                    "remarks",
                    models.JSONField(
                        blank=True, default=list, help_text="The review of its moves."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "creator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="created_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematches",
                        to="games.game",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="maps.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["-changed_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("hidden", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chat_messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                ("imposed", models.BooleanField(default=False, help_text="It is a suspension.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holidays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ply", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("move", models.JSONField(blank=True, null=True)),
                (
                    "retirement",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("resigned", "resigned"),
                            ("timed_out", "ran out of time"),
                            ("left", "left the site"),
                            ("ended", "ended by a moderator"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "tied_with",
                    models.JSONField(
                        blank=True, default=list, help_text="Seats that retired with it."
                    ),
                ),
                ("record", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["ply"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField()),
                (
                    "games",
                    models.PositiveIntegerField(default=0, help_text="Those that were rated."),
                ),
                ("played", models.PositiveIntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-points", "id"],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "mu",
                    models.FloatField(help_text="Before the game, so that it can be rated again."),
                ),
                ("sigma", models.FloatField()),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                ("index", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("invited", "Invited"),
                            ("declined", "Declined"),
                            ("taken", "Taken"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("easy", "Easy bot"),
                            ("medium", "Medium bot"),
                            ("hard", "Hard bot"),
                        ],
                        max_length=10,
                    ),
                ),
                ("marker", models.CharField(max_length=20)),
                (
                    "reserved",
                    models.BooleanField(
                        default=False, help_text="It was offered to a player by name."
                    ),
                ),
                ("to_move", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "ended_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When its game did. A player's lists are found by it.",
                        null=True,
                    ),
                ),
                (
                    "bank",
                    models.DurationField(
                        blank=True,
                        help_text="Its time, as of when its clock last started or stopped.",
                        null=True,
                    ),
                ),
                ("running_since", models.DateTimeField(blank=True, null=True)),
                ("plan", models.JSONField(default=list, editable=False)),
                ("plan_stopped", models.TextField(blank=True, editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["-changed_at", "id"], name="games_game_changed_b5de1e_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["creator", "-changed_at", "id"], name="games_game_creator_244805_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["creator", "status"], name="games_game_creator_faf7b0_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["-changed_at", "id"],
                name="waiting_games",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "ply"), name="move_ply"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["kind", "-points", "id"], name="games_ratin_kind_933c78_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "kind"), name="one_rating"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["user", "id"], name="games_ratin_user_id_385733_idx"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="rated_once"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "ended_at"], name="games_seat_user_id_7619c0_idx"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="seat_index"),
        ),
    ]
