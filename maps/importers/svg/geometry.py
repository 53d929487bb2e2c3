"""Reads an SVG's lengths and viewports. A transform is a 3 by 3 matrix."""

import re

import numpy as np

from maps.importers.joining import Points
from maps.importers.svg import css
from maps.importers.svg.amounts import FARTHEST, PIXELS, amount
from maps.importers.svg.markup import Element

Size = tuple[float, float]

NUMBER = r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?"


def numbers(text: str) -> list[float]:
    return [max(-FARTHEST, min(float(each), FARTHEST)) for each in re.findall(NUMBER, text)]


def length(text: str, whole: float, default: float = 0) -> float:
    """In pixels, or the default if the text is no length. A percentage is of the whole."""
    if match := re.fullmatch(rf"({NUMBER})([a-z%]*)", text[:100].lower()):
        unit = {"": 1, "%": whole / 100}.get(match[2], PIXELS.get(match[2]))
        return default if unit is None else numbers(match[1])[0] * unit
    parts = css.tokens(text) if "(" in text else []
    found = amount(parts[0], whole) if len(parts) == 1 else None
    return found.value if found else default


def matrix(
    a: float = 1, b: float = 0, c: float = 0, d: float = 1, e: float = 0, f: float = 0
) -> Points:
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], dtype=float)


def apply(transform: Points, points: Points) -> Points:
    return points @ transform[:2, :2].T + transform[:2, 2]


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
