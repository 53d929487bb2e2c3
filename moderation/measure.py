"""What every measure has: how it is taken, undone and told."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from moderation.models import Decision

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Measure(Generic[Thing]):
    on: Literal[
        "player", "map", "revision", "message", "game", "case", "club", "competition", "comment"
    ]
    fits: Callable[[Thing], bool]
    """Whether it can be taken just now."""
    take: Callable[[Thing, Decision], None]
    told: str
    """The id of the notice's phrase, which may use {subject} and {until}."""
    undo: Callable[[Thing, Decision], None] | None = None
    told_undone: str = ""
    effect: str = ""
    needs_reason: bool = True
    timed: bool = False
