"""Reads the lines of a GeoJSON file, as they look from above with north up."""

import json
from collections.abc import Iterator

import numpy as np

from maps.importers.drawing import Drawing, Unreadable
from maps.importers.joining import Points, Stroke
from maps.importers.strokes import drawing_of
from maps.importers.text import as_title
from phrases import phrase
from rules.values import Json

MAX_LINES, MAX_POSITIONS = 20_000, 500_000
EARTH_RADIUS = 6_371_000
ECCENTRICITY_SQUARED = 0.00669438

_DEPTHS = {"linestring": 0, "multilinestring": 1, "polygon": 1, "multipolygon": 2}
"""How many lists lie around each of a geometry's lines."""
_TYPES = {*_DEPTHS, "point", "multipoint", "feature", "featurecollection", "geometrycollection"}


def is_geojson(value: Json) -> bool:
    return "kind" not in value and _type(value) in _TYPES


def read_geojson(root: Json) -> Drawing:
    members = list(_members(root))
    lines = [(line, "polygon" in _type(member)) for member in members for line in _lines(member)]
    if len(lines) > MAX_LINES or sum(len(line) for line, _ in lines) > MAX_POSITIONS:
        raise Unreadable(
            "too_complex",
            phrase(
                "The file has more than {lines:,} lines or {positions:,} positions. "
                "Export the circuit alone.",
                lines=MAX_LINES,
                positions=MAX_POSITIONS,
            ),
        )
    found = [(_positions(line), closed) for line, closed in lines if len(line) > 1]
    if not found:
        raise Unreadable(
            "no_lines", phrase("The GeoJSON has no lines. It needs a LineString or Polygon.")
        )
    everything = np.concatenate([points for points, _ in found])
    # Older files may be in a map's own metres, which are true to shape already.
    in_degrees = (np.abs(everything) <= (360, 90)).all()
    if not in_degrees and (np.abs(everything) <= 360).all():
        raise _broken(phrase("a latitude is beyond 90°. Put each longitude before its latitude"))
    strokes = [
        Stroke((project(points, everything[0]) if in_degrees else points) * (1, -1), closed)
        for points, closed in found
    ]
    return drawing_of(strokes, "geojson", _title(members))


def _type(member: Json) -> str:
    name = member.get("type")
    return name.strip().lower() if isinstance(name, str) else ""


def _members(root: Json) -> Iterator[Json]:
    """Every collection, feature and geometry, in the file's order."""
    waiting: list[object] = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting.extend(reversed(value))
        elif isinstance(value, dict):
            yield value
            waiting += [value.get(key) for key in ("features", "geometries", "geometry")]


def _lines(member: Json) -> list[list[object]]:
    if _type(member) not in _DEPTHS:
        return []
    lines = [_list(member.get("coordinates"))]
    for _ in range(_DEPTHS[_type(member)]):
        lines = [_list(inner) for outer in lines for inner in outer]
    return lines


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise _broken(phrase("its coordinates are not the lists that their type calls for"))
    return value


def _positions(line: list[object]) -> Points:
    pairs = [_list(position)[:2] for position in line]
    for pair in pairs:
        if len(pair) < 2 or not all(_is_number(number) for number in pair):
            cause = phrase(
                "each position should be two numbers, a longitude and a latitude, "
                "and one is {position}",
                position=json.dumps(pair)[:60],
            )
            raise _broken(cause)
    return np.array(pairs, dtype=float)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9


def project(degrees: Points, origin: Points) -> Points:
    """Metres east and north of the origin, on the plane that touches the Earth there."""
    east, north = np.radians(degrees[:, 0] - origin[0]), np.radians(degrees[:, 1])
    middle = np.radians(origin[1])
    x = np.cos(north) * np.sin(east)
    y = np.cos(middle) * np.sin(north) - np.sin(middle) * np.cos(north) * np.cos(east)
    flattening = (1 - ECCENTRICITY_SQUARED) / (1 - ECCENTRICITY_SQUARED * np.sin(middle) ** 2)
    return np.column_stack([x * EARTH_RADIUS, y * flattening * EARTH_RADIUS])


def _title(members: list[Json]) -> str:
    """The first feature's name, or else the collection's, which is usually that of its file."""
    properties = [member.get("properties") for member in members]
    named = [each for each in properties if isinstance(each, dict)] + members[:1]
    names = [each.get(key) for each in named for key in ("name", "title")]
    return next((as_title(name) for name in names if isinstance(name, str) and name.strip()), "")


def _broken(cause: str) -> Unreadable:
    return Unreadable("broken_geojson", phrase("The GeoJSON is broken: {cause}.", cause=cause))
