"""Adds a drawn ring to an area, cuts one out, or moves one.

An area is filled even-odd, so a ring that was only appended would dry oil, and pave grass.
"""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from phrases import phrase
from rules.interface import IllegalSetup
from rules.racetrack.building.road_polygons import Pairs, filled, rings_of
from rules.racetrack.geometry.area import FINE
from rules.racetrack.map import Rings
from rules.values import Point

SPECK = 0.05
"""A smaller patch or hole, in square spaces, is left out."""


def with_oil(oil: Rings, ring: Sequence[Point]) -> list[Pairs]:
    return tidy_rings(filled(oil).union(_enclosed(ring)))


def with_wall(road: Rings, ring: Sequence[Point]) -> list[Pairs]:
    """The road, less what is inside the ring.

    A track can also be drawn as its two walls, in either order. So the first ring encloses the
    road, and a ring round a lone wall makes an island of that.
    """
    area, inside = filled(road), _enclosed(ring)
    if area.is_empty or (len(road) == 1 and inside.covers(area)):
        return tidy_rings(inside.difference(area))
    if area.intersection(inside).area < SPECK:
        message = phrase("That wall is all on the grass. Draw it over the road.")
        raise IllegalSetup("off_road", message, ring[0])
    if not (rings := tidy_rings(area.difference(inside))):
        raise IllegalSetup("no_road", phrase("That wall would cover the whole road."))
    return rings


def with_ring_moved(rings: Rings, index: int, ring: Sequence[Point]) -> list[Pairs]:
    """The area with one ring redrawn. A hole stays a hole, and a patch a patch."""
    old, new = filled([rings[index]]), _enclosed(ring)
    rest = filled(rings[:index] + rings[index + 1 :])
    is_hole = old.boundary.intersection(rest).length > old.length / 2 if old.length else False
    if is_hole:
        return tidy_rings(rest.difference(new).union(old.difference(rest)))
    return tidy_rings(rest.difference(old).union(new.difference(rest.intersection(old))))


def tidy_rings(area: BaseGeometry) -> list[Pairs]:
    """The area's rings in sixteenths, without the slivers that rounding would collapse."""
    parts = shapely.get_parts(shapely.set_precision(area.buffer(0), 1 / FINE))
    rings = rings_of(shapely.GeometryCollection(list(parts)))
    return [ring for ring in rings if shapely.Polygon(ring).area >= SPECK]


def _enclosed(ring: Sequence[Point]) -> BaseGeometry:
    """All that a stroke goes round, even where it goes round twice."""
    line = shapely.union_all([shapely.LineString((*ring, ring[0]))])
    inside = shapely.union_all(shapely.get_parts(shapely.polygonize([line])))
    if inside.area < SPECK:
        message = phrase("That line encloses nothing. Draw a loop.")
        raise IllegalSetup("empty_area", message, ring[0])
    return inside
