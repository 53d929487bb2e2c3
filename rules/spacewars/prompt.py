"""The form of what `wording.prompt` returns, for the API's description."""

from typing import Literal

from rules.values import Value
from sheets.scene import Point


class Actions(Value):
    """For each action, the ids of the pieces that may take it."""

    launch: tuple[int, ...]
    move: tuple[int, ...]
    fire: tuple[int, ...]


class PieceInView(Value):
    id: int
    what: Literal["ship", "generator"]
    own: bool
    at: Point


class FlagInView(Value):
    what: Literal["flag"]
    own: bool
    at: Point


class Radii(Value):
    """How near to its centre a line must come to hit each thing."""

    ship: int
    generator: int
    flag: int


class Cone(Value):
    """Where a line ends: between two distances from its start, and near the aim."""

    shortest: float
    longest: float
    spread: float
    """In degrees, to either side."""


class Cones(Value):
    """Each is the cone at power 0 and at power 1. In between, its numbers change evenly."""

    likely: tuple[Cone, Cone]
    """For flicks within one standard deviation."""
    possible: tuple[Cone, Cone]
    """For every flick."""


class Prompt(Value):
    """What a seat can flick, and what is in the way."""

    actions: Actions
    pieces: tuple[PieceInView | FlagInView, ...]
    """All that are on the sheet."""
    radius: Radii
    terrain: tuple[tuple[Point, ...], ...]
    """Outlines. An asteroid's ends where it began."""
    size: Point
    """The sheet's width and height."""
    cones: Cones
