"""The queue of maps, and the log of decisions."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from maps.models import Revision


class Submission(Revision):
    """A revision, as the review queue shows it."""

    class Meta:
        proxy = True
        verbose_name = "map to review"
        verbose_name_plural = "maps to review"


class Decision(models.Model):
    class What(models.TextChoices):
        PUBLISHED = "published"
        SENT_BACK = "sent_back"

    moderator = models.ForeignKey(User, models.PROTECT, related_name="decisions")
    what = models.CharField(max_length=20, choices=What)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="decisions")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_what_display()}: {self.revision}"
