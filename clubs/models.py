"""Clubs, and who is in them."""

from collections.abc import Collection

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User, Visitor, is_moderator, is_pupil
from background.models import Due
from maps.models import Map
from phrases import Name, phrase

MAX_NAME = 60


def new_code() -> str:
    """It is read off a blackboard, so it has no letter that looks like another."""
    return get_random_string(8, "ABCDEFGHJKLMNPQRSTUVWXYZ23456789")


class ClubQuerySet(models.QuerySet["Club"]):
    def of(self, visitor: Visitor) -> "ClubQuerySet":
        if not visitor.is_authenticated:
            return self.none()
        return self.filter(closed=False, pk__in=visitor.memberships.values("club"))

    def visible_to(self, visitor: Visitor) -> "ClubQuerySet":
        if is_moderator(visitor):
            return self.all()
        if is_pupil(visitor):
            return self.of(visitor)
        return self.filter(Q(private=False, closed=False) | Q(pk__in=self.of(visitor).values("pk")))


class Club(Due):
    """It is due once it is deleted, until its pupils have been too."""

    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=MAX_NAME)
    private = models.BooleanField(help_text="It never changes, so its games can keep a copy.")
    code = models.CharField(max_length=8, unique=True, default=new_code, editable=False)
    class_since = models.DateTimeField(null=True, blank=True, help_text="Its first pupils came.")
    chat = models.BooleanField(default=False, help_text="In a class: whether its games have chat.")
    archived = models.BooleanField(default=False, help_text="It can be read, but not played in.")
    closed = models.BooleanField(default=False, help_text="Deleted, or closed by a moderator.")
    maps = models.ManyToManyField(Map, related_name="clubs", blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name or phrase("A deleted club")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def as_name(self) -> Name:
        return Name(str(self), "club", self.pk)

    @property
    def is_class(self) -> bool:
        return self.class_since is not None

    @property
    def topic(self) -> str:
        """For its notices, and for the webhooks that carry its results."""
        return f"club:{self.pk}"

    def role_of(self, visitor: Visitor) -> str | None:
        if self.closed or not visitor.is_authenticated:
            return None
        return self.members.filter(user=visitor).values_list("role", flat=True).first()

    def is_run_by(self, visitor: Visitor) -> bool:
        return self.role_of(visitor) in Membership.RUNNING

    def owner(self) -> User | None:
        return User.objects.filter(memberships__club=self, memberships__role="owner").first()

    def pupils(self) -> models.QuerySet[User]:
        return User.objects.filter(memberships__club=self, pupil=True).order_by("name_key")


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", phrase("owner")
        ORGANISER = "organiser", phrase("organiser")
        MEMBER = "member", phrase("member")
        PUPIL = "pupil", phrase("pupil")

    RUNNING = (Role.OWNER, Role.ORGANISER)

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"


def club_names(ids: Collection[int]) -> dict[int, str]:
    return {each.pk: str(each) for each in Club.objects.filter(pk__in=ids)}
