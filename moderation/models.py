"""Reports, the log of decisions, and other apps' tables as moderators see them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import ChatMessage, Game
from maps.models import Map, Revision


class Case(models.Model):
    """All the reports on one thing, until a moderator closes it."""

    class About(models.TextChoices):
        MAP = "map"
        MESSAGE = "message"
        PLAYER = "player"

    about = models.CharField("subject", max_length=10, choices=About)
    key = models.PositiveBigIntegerField(help_text="The id of the map, the message or the player.")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="cases")
    map = models.ForeignKey(Map, models.PROTECT, null=True, related_name="cases")
    message = models.ForeignKey(ChatMessage, models.PROTECT, null=True, related_name="cases")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "report"
        ordering = ["opened_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["about", "key"], condition=Q(closed_at=None), name="one_open_case"
            )
        ]

    def __str__(self) -> str:
        if self.map:
            return f"The map “{self.map.shown.title}”"
        return f"A message by {self.player}" if self.message_id else f"The player {self.player}"


class Report(models.Model):
    case = models.ForeignKey(Case, models.PROTECT, related_name="reports")
    reporter = models.ForeignKey(User, models.PROTECT, related_name="reports")
    reason = models.TextField()
    copy = models.TextField(help_text="What was reported, as it was then.")
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="reports")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "single report"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Report by {self.reporter}"


class Decision(models.Model):
    """Rows are only ever added. An undoing is a row of its own."""

    class What(models.TextChoices):
        PUBLISH = "publish", "Publish"
        SEND_BACK = "send_back", "Send back"
        FEATURE = "feature", "Feature the map"
        TAKE_DOWN = "take_down", "Take the map down"
        HIDE = "hide", "Hide the message"
        WARN = "warn", "Warn"
        MUTE = "mute", "Mute"
        SUSPEND = "suspend", "Suspend"
        RENAME = "rename", "Rename"
        BAN = "ban", "Ban"
        DELETE = "delete", "Delete the account"
        END = "end", "End the game"
        ANNUL = "annul", "Annul the game"
        DISMISS = "dismiss", "Dismiss the report"

    moderator = models.ForeignKey(User, models.PROTECT, related_name="decisions")
    what = models.CharField("measure", max_length=20, choices=What)
    reason = models.TextField(blank=True)
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="record")
    map = models.ForeignKey(Map, models.PROTECT, null=True, related_name="decisions")
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="decisions")
    message = models.ForeignKey(ChatMessage, models.PROTECT, null=True, related_name="decisions")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="decisions")
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="decisions")
    until = models.DateTimeField(null=True, blank=True)
    details = models.JSONField(default=dict, blank=True, help_text="What an undoing needs.")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undoing")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        what = self.get_what_display()
        return f"Undo “{what}”" if self.undoes_id else what

    @property
    def subject(self) -> str:
        if self.map:
            return f"“{(self.revision or self.map.newest).title}”"
        if self.game:
            return f"{self.game.rules.name} on {self.game.revision.title}"
        return str(self.player or self.case)


class Submission(Revision):
    class Meta:
        proxy = True
        verbose_name = "map to review"
        verbose_name_plural = "maps to review"


class Player(User):
    class Meta:
        proxy = True


class SharedMap(Map):
    class Meta:
        proxy = True
        verbose_name = "map"


class PlayedGame(Game):
    class Meta:
        proxy = True
        verbose_name = "game"


class Message(ChatMessage):
    class Meta:
        proxy = True
