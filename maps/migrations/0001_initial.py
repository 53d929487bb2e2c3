import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Map",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("kind", models.CharField(max_length=30)),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        default=1000, help_text="The maps that come with the site have a low one."
                    ),
                ),
                ("featured", models.BooleanField(default=False)),
                ("taken_down", models.BooleanField(default=False)),
                ("plays", models.PositiveIntegerField(default=0)),
                ("like_count", models.PositiveIntegerField(default=0)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="maps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-featured", "rank", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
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
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("pending", "In review"),
                            ("sent_back", "Sent back"),
                            ("published", "Published"),
                            ("taken_down", "Taken down"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                ("document", models.JSONField()),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "layout",
                    models.CharField(
                        db_index=True, help_text="The digest of all but its words.", max_length=64
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("credit", models.CharField(blank=True, max_length=100)),
                ("description", models.TextField(blank=True)),
                (
                    "words",
                    models.TextField(
                        editable=False, help_text="Its title, credit and description, folded."
                    ),
                ),
                (
                    "licence",
                    models.CharField(
                        choices=[
                            ("CC-BY-4.0", "CC BY 4.0: anyone may use it, with credit"),
                            ("CC0-1.0", "CC0: anyone may use it"),
                        ],
                        default="CC-BY-4.0",
                        max_length=20,
                    ),
                ),
                ("submitted_at", models.DateTimeField(blank=True, null=True)),
                ("reason", models.TextField(blank=True, help_text="Why it was sent back.")),
                (
                    "turns",
                    models.PositiveIntegerField(
                        blank=True, help_text="From its analysis.", null=True
                    ),
                ),
                ("fewest_seats", models.PositiveSmallIntegerField()),
                ("most_seats", models.PositiveSmallIntegerField()),
                ("problems", models.JSONField(blank=True, default=list)),
                ("analysis", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="maps.map",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="map",
            name="latest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maps.revision",
            ),
        ),
        migrations.AddField(
            model_name="map",
            name="published",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="maps.revision",
            ),
        ),
        migrations.AddField(
            model_name="map",
            name="remix_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="remixes",
                to="maps.revision",
            ),
        ),
        migrations.CreateModel(
            name="Like",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likes",
                        to="maps.map",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("map", "user"), name="one_like")],
            },
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("status", "pending")),
                fields=["submitted_at"],
                name="review_queue",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("map", "number"), name="revision_number"),
        ),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(
                fields=["-featured", "rank", "-id"], name="maps_map_feature_8e6b0f_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(fields=["-plays", "-id"], name="maps_map_plays_f596bc_idx"),
        ),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(fields=["-like_count", "-id"], name="maps_map_like_co_bc6060_idx"),
        ),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(fields=["-published_at", "-id"], name="maps_map_publish_96463a_idx"),
        ),
    ]
