import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("sessions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "due_at",
                    models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
                ),
                ("leased_until", models.DateTimeField(blank=True, editable=False, null=True)),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("last_error", models.TextField(blank=True, editable=False)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="mailbox",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "frequency",
                    models.CharField(
                        choices=[
                            ("each", "When something has waited a few minutes"),
                            ("daily", "One digest a day, and a warning when my time is short"),
                            ("never", "Never"),
                        ],
                        default="each",
                        max_length=10,
                    ),
                ),
                ("digest_hour", models.PositiveSmallIntegerField(default=8)),
                ("last_digest", models.DateField(blank=True, editable=False, null=True)),
            ],
            options={
                "verbose_name_plural": "mailboxes",
            },
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.CharField(max_length=1000, unique=True)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "session",
                    models.ForeignKey(
                        help_text="Signing out there ends the pushes.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="sessions.session",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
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
                ("kind", models.CharField(max_length=30)),
                (
                    "topic",
                    models.CharField(
                        db_index=True,
                        help_text="What it is about, in its sender's terms.",
                        max_length=60,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Tells it from others of its kind and topic.", max_length=60
                    ),
                ),
                ("text", models.TextField()),
                ("url", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(blank=True, null=True)),
                (
                    "mail",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("sent", "sent"),
                            ("seen", "not sent, as you had already seen it"),
                            ("stale", "not sent, as it was out of date by then"),
                            ("repeat", "not sent, as you had been told and have not looked yet"),
                            ("undelivered", "not sent, as the service did not take it in time"),
                            ("mail_off", "not sent, as mail is off on this site"),
                            ("unverified", "not sent, as you have no confirmed address"),
                            ("unwanted", "not sent, as you asked for none"),
                            ("no_device", "not sent, as no device is set up"),
                        ],
                        max_length=20,
                    ),
                ),
                ("mailed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "push",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("sent", "sent"),
                            ("seen", "not sent, as you had already seen it"),
                            ("stale", "not sent, as it was out of date by then"),
                            ("repeat", "not sent, as you had been told and have not looked yet"),
                            ("undelivered", "not sent, as the service did not take it in time"),
                            ("mail_off", "not sent, as mail is off on this site"),
                            ("unverified", "not sent, as you have no confirmed address"),
                            ("unwanted", "not sent, as you asked for none"),
                            ("no_device", "not sent, as no device is set up"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "pushed_to",
                    models.JSONField(
                        blank=True, default=list, help_text="The devices that have it."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "indexes": [
                    models.Index(fields=["user", "seen_at"], name="notificatio_user_id_1c75b5_idx"),
                    models.Index(fields=["user", "mail"], name="notificatio_user_id_9dafdb_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "topic", "kind", "key"), name="notice_once"
                    )
                ],
            },
        ),
    ]
