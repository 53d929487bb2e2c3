"""The form of what `wording.prompt` returns, for the API's description."""

from rules.sprouts.state import At, Spot
from rules.values import Value


class NamedSpot(Spot):
    name: str
    """What it is called on the sheet. Ids count from 0, and names from 1."""


class Prompt(Value):
    """Which spots can be joined."""

    joins: tuple[tuple[int, int], ...]
    """Every legal `from` and `to`, the lower id first. They are equal for a loop."""
    spots: tuple[NamedSpot, ...]
    size: At
    """The sheet's width and height."""
