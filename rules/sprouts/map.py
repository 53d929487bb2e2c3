"""The map document of Sprouts: a sheet and its first spots."""

from collections.abc import Iterator
from itertools import combinations
from math import dist, sqrt
from typing import Literal

from rules.interface import Analysis, Map
from rules.values import Point, Problem, error, warning

FEWEST_SPOTS, MOST_SPOTS = 2, 12
MOST_OBLONG = 20
CROWDED = 0.06


class Sheet(Map):
    kind: Literal["sprouts"]
    spots: tuple[Point, ...]


def unit_of(size: tuple[float, float]) -> float:
    """The side of a square of the sheet's area. This package's distances are fractions of it."""
    return sqrt(size[0] * size[1])


def check_map(sheet: Sheet) -> list[Problem]:
    if min(sheet.size) < 1 or max(sheet.size) > MOST_OBLONG * min(sheet.size):
        message = f"Make each side at least 1, and at most {MOST_OBLONG} times the other."
        return [error("bad_size", message)]
    if not FEWEST_SPOTS <= len(sheet.spots) <= MOST_SPOTS:
        message = f"Use {FEWEST_SPOTS} to {MOST_SPOTS} spots, not {len(sheet.spots)}."
        return [error("spot_count", message)]
    return list(_misplaced(sheet))


def _misplaced(sheet: Sheet) -> Iterator[Problem]:
    width, height = sheet.size
    numbered = list(enumerate(sheet.spots, start=1))
    for number, (x, y) in numbered:
        if not (0 < x < width and 0 < y < height):
            yield error("off_sheet", f"Move spot {number} inside the sheet's edge.", (x, y))
    for (first, here), (second, there) in combinations(numbered, 2):
        pair = f"Spots {first} and {second}"
        if here == there:
            yield error("same_place", f"{pair} are in the same place. Move one.", there)
        elif dist(here, there) < CROWDED * unit_of(sheet.size):
            message = f"{pair} are hard to tell apart on a phone. Spread them out."
            yield warning("crowded", message, there)


def analyse_map(sheet: Sheet) -> Analysis:
    """A game of n spots lasts from 2n to 3n - 1 moves."""
    spots = len(sheet.spots)
    return Analysis(summary=f"{spots} spots", turns=round((5 * spots - 1) / 4))
