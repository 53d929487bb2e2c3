"""Reads an SVG's lengths, transforms and viewports. A transform is a 3 by 3 matrix."""

import math
import re

import numpy as np

from maps.importers.joining import Points
from maps.importers.svg.markup import Element

Size = tuple[float, float]

NUMBER = r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?"
FARTHEST = 1e12
_UNITS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16, "em": 16, "ex": 8}


def numbers(text: str) -> list[float]:
    return [max(-FARTHEST, min(float(each), FARTHEST)) for each in re.findall(NUMBER, text)]


def length(text: str, whole: float, default: float = 0) -> float:
    """In pixels. A percentage is of the whole."""
    match = re.match(rf"({NUMBER})\s*([a-z%]*)", text[:100].lower())
    if not match:
        return default
    return numbers(match[1])[0] * (whole / 100 if match[2] == "%" else _UNITS.get(match[2], 1))


def matrix(
    a: float = 1, b: float = 0, c: float = 0, d: float = 1, e: float = 0, f: float = 0
) -> Points:
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], dtype=float)


def apply(transform: Points, points: Points) -> Points:
    return points @ transform[:2, :2].T + transform[:2, 2]


def parse_transform(text: str) -> Points:
    result = matrix()
    for step in text[:1_000].split(")"):
        name, _, arguments = step.partition("(")
        result = result @ _step(name.strip(", \t\n"), numbers(arguments))
    return result


def _step(name: str, values: list[float]) -> Points:
    match name, values:
        case "matrix", [_, _, _, _, _, _]:
            return matrix(*values)
        case "translate" | "translatex", [x]:
            return matrix(e=x)
        case "translatey", [y]:
            return matrix(f=y)
        case "translate", [x, y]:
            return matrix(e=x, f=y)
        case "scale", [_] | [_, _]:
            return matrix(a=values[0], d=values[-1])
        case "rotate", [degrees]:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return matrix(cos, sin, -sin, cos)
        case "rotate", [degrees, x, y]:
            return matrix(e=x, f=y) @ _step(name, [degrees]) @ matrix(e=-x, f=-y)
        case "skewx", [degrees]:
            return matrix(c=math.tan(math.radians(degrees)))
        case "skewy", [degrees]:
            return matrix(b=math.tan(math.radians(degrees)))
    return matrix()


def view_box(element: Element) -> list[float] | None:
    box = numbers(element.get("viewbox")[:200])
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def viewport(element: Element, size: Size) -> tuple[Points, Size]:
    """How an <svg> or a <symbol> fits its view box into that size, and the size inside it."""
    box = view_box(element)
    if box is None:
        return matrix(), size
    left, top, width, height = box
    across, down = size[0] / width, size[1] / height
    fit = element.get("preserveaspectratio").lower()
    if "none" not in fit:
        across = down = max(across, down) if "slice" in fit else min(across, down)
    x, y = (0 if f"{axis}min" in fit else 1 if f"{axis}max" in fit else 0.5 for axis in "xy")
    shift_x = x * (size[0] - width * across) - left * across
    shift_y = y * (size[1] - height * down) - top * down
    return matrix(across, 0, 0, down, shift_x, shift_y), (width, height)
