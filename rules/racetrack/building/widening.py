"""Moves a road's walls out or in. It needs no centre line, so it suits any track."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from phrases import phrase
from rules.interface import IllegalSetup
from rules.racetrack.building.centre_line import Centre, Lengths, Points, pairs_of, points_of
from rules.racetrack.building.checks import NARROW
from rules.racetrack.building.patches import tidy_rings
from rules.racetrack.building.road_from_centre_line import TOLERANCE
from rules.racetrack.building.road_polygons import Pairs, filled
from rules.values import Point

LEAST_VERGE = 0.75
"""The grass that is left between two stretches, in spaces."""
LEAST_WIDTH = NARROW + 0.25
"""The spare quarter is for simplifying and rounding the walls."""
STEP = 0.3
MOST_POINTS = 8_000
DETOUR = 1.5
"""Two points of a wall face each other if the way along it is so many times the way across.

A square corner gives 1.41, and the half circle at the end of a verge 1.57.
"""


def widened(road: BaseGeometry, by: float, size: Point) -> list[Pairs]:
    """The walls of a road that is wider by so many spaces, or narrower if that is negative.

    Its layout stays the same: a wall stops short of the next stretch and of the sheet's edge, and
    a narrow place does not close.
    """
    middles = _between_walls(road)
    on_road = shapely.intersects(road, middles)
    moved: BaseGeometry = road.buffer(by / 2, quad_segs=8)
    if by > 0:
        verges = _along(middles[~on_road], LEAST_VERGE)
        moved = moved.difference(verges).intersection(shapely.box(0, 0, *size)).union(road)
    else:
        moved = moved.union(_along(middles[on_road], LEAST_WIDTH).intersection(road))
    rings = tidy_rings(_without_scraps(moved, road).simplify(TOLERANCE))
    if _layout(filled(rings)) != _layout(road):
        message = phrase("The road would lose its shape at that width. Try a smaller change.")
        raise IllegalSetup("no_room", message)
    return rings


def _along(lines: np.ndarray, width: float) -> BaseGeometry:
    joined = shapely.line_merge(shapely.MultiLineString(list(lines)))
    return joined.simplify(TOLERANCE / 2).buffer(width / 2, quad_segs=6)


def _between_walls(road: BaseGeometry) -> np.ndarray:
    """Short lines along the middle of the road and of the grass.

    They are the edges of the Voronoi diagram of the walls' points that part two facing walls.
    """
    step = max(STEP, road.length / MOST_POINTS)
    rings = shapely.get_rings(shapely.get_parts(road))
    walls = [Centre(points_of(ring.coords[:-1]), closed=True).spaced(step) for ring in rings]
    places = {
        at: (wall, gone)
        for wall in walls
        for at, gone in zip(wall.points.tolist(), wall.gone.tolist(), strict=False)
    }

    def face_each_other(one: complex, other: complex) -> bool:
        (wall, here), (other_wall, there) = places[one], places[other]
        return wall is not other_wall or wall.apart(here, there) > DETOUR * abs(one - other)

    triangles = shapely.delaunay_triangles(shapely.multipoints(pairs_of(list(places))))
    corners = points_of(shapely.get_coordinates(triangles)).reshape(-1, 4)[:, :3]
    corners = corners[np.abs(_doubled_areas(corners)) > 1e-9]
    first_centres: dict[frozenset[complex], complex] = {}
    lines = []
    for (a, b, c), centre in zip(corners.tolist(), _circumcentres(corners).tolist(), strict=True):
        for side in ((a, b), (b, c), (c, a)):
            first = first_centres.setdefault(frozenset(side), centre)
            if first != centre and face_each_other(*side):
                lines.append((first, centre))
    return np.asarray(shapely.linestrings(pairs_of(np.reshape(lines, (-1, 2)))))


def _doubled_areas(corners: Points) -> Lengths:
    b, c = (corners[:, 1:] - corners[:, :1]).T
    areas: Lengths = (b.conj() * c).imag
    return areas


def _circumcentres(corners: Points) -> Points:
    b, c = (corners[:, 1:] - corners[:, :1]).T
    offsets = (np.abs(b) ** 2 * c - np.abs(c) ** 2 * b) / (2j * _doubled_areas(corners))
    centres: Points = corners[:, 0] + offsets
    return centres


def _without_scraps(moved: BaseGeometry, road: BaseGeometry) -> BaseGeometry:
    """The moved road with no more pieces and islands than it had. The smallest ones go."""
    pieces, islands = _layout(road)
    parts = sorted(shapely.get_parts(moved.buffer(0)), key=lambda part: -part.area)[:pieces]
    holes = [shapely.Polygon(ring) for part in parts for ring in part.interiors]
    return shapely.union_all([*parts, *sorted(holes, key=lambda hole: -hole.area)[islands:]])


def _layout(road: BaseGeometry) -> tuple[int, int]:
    """How many pieces the road has, and how many islands."""
    parts = shapely.get_parts(road)
    return len(parts), int(shapely.get_num_interior_rings(parts).sum())
