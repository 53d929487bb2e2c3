"""A stored move."""

from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.text import get_text_list

from rules.interface import AnyRules


class Move(models.Model):
    """What a seat asked for, and the record of what happened. It is never changed."""

    class Retirement(models.TextChoices):
        RESIGNED = "resigned", "resigned"
        TIMED_OUT = "timed_out", "ran out of time"
        LEFT = "left", "left the site"
        ENDED = "ended", "ended by a moderator"

    game = models.ForeignKey("Game", models.CASCADE, related_name="moves")
    ply = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    move = models.JSONField(null=True, blank=True)
    retirement = models.CharField(max_length=20, choices=Retirement, blank=True)
    tied_with = models.JSONField(default=list, blank=True, help_text="Seats that retired with it.")
    record = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="move_ply")]

    def __str__(self) -> str:
        return f"Move {self.ply + 1}"

    def read(self, rules: AnyRules) -> Any:
        return rules.record_type.model_validate(self.record)

    def describe(self, rules: AnyRules, names: list[str]) -> str:
        if self.retirement == self.Retirement.ENDED:
            return "A moderator ended the game."
        if self.retirement:
            retired = get_text_list([names[seat] for seat in (self.seat, *self.tied_with)], "and")
            return f"{retired} {self.get_retirement_display()}."
        return rules.describe(self.read(rules), names)
