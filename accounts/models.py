"""Players and their API tokens."""

import hashlib
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.names import MAX_LENGTH, name_key, validate_name

NAME_TAKEN = "Someone already has that name. Choose another."


class NameKeyField(models.TextField[str, str]):
    """Follows the username. SQLite's own case folding knows only ASCII."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = model_instance.name_key = name_key(model_instance.username)
        return key


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractBaseUser, auth.PermissionsMixin):
    username = models.CharField(
        "name",
        max_length=MAX_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    time_zone = models.CharField(max_length=60, blank=True, editable=False)
    is_active = models.BooleanField("active", default=True)
    is_staff = models.BooleanField("may use the admin", default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS: ClassVar[list[str]] = ["email"]

    class Meta:
        permissions = [("moderate", "Can moderate")]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def clean(self) -> None:
        super().clean()
        if self.username and User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})


Visitor = User | auth.AnonymousUser


def is_moderator(visitor: Visitor) -> bool:
    return visitor.is_staff and visitor.has_perm("accounts.moderate")


def token_digest(secret: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.label
