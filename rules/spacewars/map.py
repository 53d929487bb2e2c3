"""A battlefield: the map document of SpaceWars."""

from math import dist
from typing import Literal

from pydantic import StrictBool

from rules.interface import Map
from rules.values import Point, Value

FEWEST_SEATS, MOST_SEATS = 2, 4

What = Literal["ship", "generator", "flag"]
RADIUS: dict[What, int] = {"ship": 12, "generator": 14, "flag": 18}


class Terrain(Value):
    """An asteroid if it is closed, and otherwise a wall."""

    points: tuple[Point, ...]
    closed: StrictBool = False

    @property
    def outline(self) -> tuple[Point, ...]:
        return (*self.points, *self.points[:1]) if self.closed else self.points


class Battlefield(Map):
    kind: Literal["spacewars"]
    flags: tuple[Point, ...]
    generators: tuple[Point, ...]
    terrain: tuple[Terrain, ...] = ()


def seat_range(field: Battlefield) -> tuple[int, int]:
    return FEWEST_SEATS, len(field.flags)


def owner(field: Battlefield, generator: Point) -> int:
    """The seat whose flag is nearest."""
    return min(range(len(field.flags)), key=lambda seat: dist(field.flags[seat], generator))
