"""A player's rating at each kind of game, and what each game did to it."""

from django.db import models

from accounts.models import User
from background.models import Due
from games.models.game import Game


class Rating(models.Model):
    """A player's results at one kind of game, and openskill's estimate of their skill."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=30)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    games = models.PositiveIntegerField(default=0, help_text="Those that were rated.")
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    tied = models.PositiveIntegerField(default=0, help_text="Shared the first place.")

    class Meta:
        ordering = ["-points", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating")]
        indexes = [models.Index(fields=["kind", "-points", "id"])]

    def __str__(self) -> str:
        return f"{self.user} at {self.kind}"


class Rerating(Due):
    """The work that an annulment, or its undoing, has left: the changes that point at it."""

    def __str__(self) -> str:
        return f"Rerating {self.pk}"


class RatingChange(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes")
    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes")
    place = models.PositiveSmallIntegerField()
    mu = models.FloatField(help_text="Before the game, so that it can be rated again.")
    sigma = models.FloatField()
    before = models.IntegerField()
    after = models.IntegerField()
    rerating = models.ForeignKey(
        Rerating,
        models.DO_NOTHING,
        null=True,
        editable=False,
        db_index=False,
        related_name="+",
        help_text="Set while its game has to be rated again.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="rated_once")]
        indexes = [
            models.Index(fields=["user", "id"]),
            models.Index(
                fields=["rerating", "id"],
                condition=models.Q(rerating__isnull=False),
                name="to_rate_again",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"
