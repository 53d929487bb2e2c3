"""Flattens an SVG's paths and basic shapes into strokes."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np
import svgelements

from maps.importers.drawing import Unreadable
from maps.importers.joining import Points, Stroke
from maps.importers.svg.geometry import NUMBER, Size, length, numbers
from maps.importers.svg.markup import Element
from phrases import phrase

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
CURVE_STEPS = 16

_ALONG = np.linspace(0, 1, CURVE_STEPS + 1)[1:, None]
_ROUND_AN_ARC = np.linspace(0, 1, 3 * CURVE_STEPS + 1)[1:]
_QUADRATIC = (1 - _ALONG) ** [2, 1, 0] * _ALONG ** [0, 1, 2] * [1, 2, 1]
_CUBIC = (1 - _ALONG) ** [3, 2, 1, 0] * _ALONG ** [0, 1, 2, 3] * [1, 3, 3, 1]

_GAP = r"\s*+,?\s*+"
_VALUE, _FLAG = rf"(?>{NUMBER}){_GAP}", rf"[01]{_GAP}"
_POINTS = re.compile(rf"(?:{_VALUE})*+")
_ARGUMENTS = {
    "hv": _VALUE,
    "mlt": _VALUE * 2,
    "qs": _VALUE * 4,
    "c": _VALUE * 6,
    "a": _VALUE * 3 + _FLAG * 2 + _VALUE * 2,
}
_COMMANDS = "|".join(rf"[{names}]\s*+(?:{each})++" for names, each in _ARGUMENTS.items())
_SOUND_PATH = re.compile(rf"(?:(?=m)(?:{_COMMANDS}|z\s*+)*+)?", re.IGNORECASE | re.ASCII)
"""A path as far as its first slip, which is as far as a browser draws it."""
_OTHER_KIND_OF_CURVE = re.compile(r"[qt][^a-df-z]*+(?=s)|[cs][^a-df-z]*+(?=t)", re.IGNORECASE)


def outline(element: Element, size: Size) -> list[Stroke]:
    """The element's strokes, in its own coordinates. Percentages are of the size."""

    def across(name: str, default: float = 0) -> float:
        return length(element.get(name), size[0], default)

    def down(name: str, default: float = 0) -> float:
        return length(element.get(name), size[1], default)

    match element.tag:
        case "path":
            return _path(element.get("d"))
        case "line":
            return [Stroke(np.array([[across(f"x{end}"), down(f"y{end}")] for end in "12"], float))]
        case "polyline" | "polygon":
            text = element.get("points")
            values = numbers(text) if _POINTS.fullmatch(text) else []
            points = np.array(values[: len(values) // 2 * 2]).reshape(-1, 2)
            return [Stroke(points, element.tag == "polygon")] if len(points) > 1 else []
    if element.tag == "circle":
        rx = ry = length(element.get("r"), math.hypot(*size) / math.sqrt(2))
    else:
        rx, ry = across("rx", -1), down("ry", -1)
        rx, ry = (ry if rx < 0 else rx), (rx if ry < 0 else ry)
    if element.tag == "rect":
        return _box((across("x"), down("y")), (across("width"), down("height")), (rx, ry))
    return _box((across("cx") - rx, down("cy") - ry), (2 * rx, 2 * ry), (rx, ry))


def count_data(element: Element) -> int:
    """How many numbers and commands it has. Counting is far faster than parsing them."""
    return re.subn(f"{NUMBER}|[a-zA-Z]", "", element.get("d") + element.get("points"))[1]


def broken_path(elements: Iterable[Element]) -> Unreadable | None:
    """A refusal that names the first path with a slip in it, if there is one."""
    paths = (each.get("d") for each in elements if each.tag == "path")
    broken = (data for data in paths if data != "none" and not _SOUND_PATH.fullmatch(data))
    return next(map(_broken, broken), None)


def _box(corner: Size, size: Size, rounding: Size) -> list[Stroke]:
    """A rectangle with rounded corners, which at the roundest is an ellipse."""
    if min(size) <= 0:
        return []
    radii = np.clip(rounding, 0, np.divide(size, 2)) * (min(rounding) > 0)
    angles = np.linspace(0, np.pi / 2, CURVE_STEPS + 1 if radii.any() else 1)
    corners = [
        corner
        + radii
        + (size - 2 * radii) * side
        + radii * np.column_stack([np.cos(turned := angles + quarter * np.pi / 2), np.sin(turned)])
        for quarter, side in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)], start=2)
    ]
    return [Stroke(np.concatenate(corners), closed=True)]


def _path(data: str) -> list[Stroke]:
    sound = match[0] if (match := _SOUND_PATH.match(data)) else ""
    # The library would mirror a quadratic curve's control point for an S, and a cubic one's for a
    # T. A line of no length between them makes it start from the current point.
    sound = _OTHER_KIND_OF_CURVE.sub(r"\g<0>l0 0", sound)
    # Without a move after each close, the library searches the whole path for every start.
    sound = re.sub(r"[zZ](?!\s*+[mM])", "zm0 0", sound)
    try:
        return list(_subpaths(svgelements.Path(sound)))
    # The library checks little, so a huge number fails in whichever of its sums meets it first.
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError):
        raise _broken(data) from None


def _broken(data: str) -> Unreadable:
    start = " ".join(data[:30].split())
    message = phrase(
        'The SVG has a broken path, which begins "{start}". Save it again.', start=start
    )
    return Unreadable("broken_svg", message)


def _subpaths(path: svgelements.Path) -> Iterator[Stroke]:
    parts: list[Points] = []
    for segment in path:
        if isinstance(segment, svgelements.Move | svgelements.Close):
            if len(parts) > 1:
                yield Stroke(np.concatenate(parts), isinstance(segment, svgelements.Close))
            parts = [_points(segment.end)]
        else:
            parts.append(_flatten(segment))
    if len(parts) > 1:
        yield Stroke(np.concatenate(parts))


def _flatten(segment: svgelements.PathSegment) -> Points:
    """Points along the segment, without its first."""
    if isinstance(segment, svgelements.CubicBezier):
        return np.asarray(_CUBIC @ _points(*segment))
    if isinstance(segment, svgelements.QuadraticBezier):
        return np.asarray(_QUADRATIC @ _points(*segment))
    if isinstance(segment, svgelements.Arc) and segment.sweep:
        return np.array(segment.npoint(_ROUND_AN_ARC), dtype=float)
    return _points(segment.end)


def _points(*points: svgelements.Point) -> Points:
    return np.array([(float(point.x), float(point.y)) for point in points])
