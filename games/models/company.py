"""What players have besides their seats: chat, ratings and holidays."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.game import Game


class ChatMessage(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    author = models.ForeignKey(User, models.PROTECT, related_name="chat_messages")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:60]


class Rating(models.Model):
    """openskill's estimate of a player's skill at one kind of game, and its points."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=30)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    games = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-points", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating")]
        indexes = [models.Index(fields=["kind", "-points"])]

    def __str__(self) -> str:
        return f"{self.user} at {self.kind}"


class RatingChange(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes")
    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes")
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"


class Holiday(models.Model):
    """A period in which none of a player's clocks runs."""

    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user}'s holiday"
