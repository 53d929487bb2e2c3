"""The parts of the grid's lines that lie inside an area."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from rules.racetrack.geometry.area import FINE, Area
from sheets.scene import Point

Spans = dict[int, list[tuple[float, float]]]
"""By a grid line's number, the stretches of it that are inside."""


def grid_lines_in(areas: Sequence[Area], road: Area) -> Iterator[list[Point]]:
    """The columns and rows of the grid, where they are both in one of the areas and on the road."""
    for axis in (0, 1):
        on_road = _spans(road, axis)
        for area in areas:
            for line, spans in _spans(area, axis).items():
                for one, other in product(spans, on_road.get(line, ())):
                    start, end = max(one[0], other[0]), min(one[1], other[1])
                    if start < end:
                        yield [(at, line) if axis else (line, at) for at in (start, end)]


def _spans(area: Area, axis: int) -> Spans:
    """A line enters and leaves the area by turns, at the edges that it crosses."""
    crossings = defaultdict(list)
    for edge in area.edges.tolist():
        (a, a_along), (b, b_along) = sorted((edge[at + axis], edge[at + 1 - axis]) for at in (0, 2))
        for line in range(-(-a // FINE), -(-b // FINE)):
            share = (line * FINE - a) / (b - a)
            crossings[line].append((a_along + share * (b_along - a_along)) / FINE)
    ordered = ((line, sorted(places)) for line, places in crossings.items())
    return {line: list(zip(at[::2], at[1::2], strict=True)) for line, at in ordered}
