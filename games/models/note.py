"""A player's private note on a game."""

from django.db import models

from accounts.models import User
from games.models.game import Game


class Note(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    user = models.ForeignKey(User, models.CASCADE, related_name="game_notes", db_index=False)
    text = models.TextField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_note")]

    def __str__(self) -> str:
        return f"{self.user}'s note on {self.game_id}"
