"""Turns a transform, from an attribute or from CSS, into a 3 by 3 matrix."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
from tinycss2.ast import Node

from maps.importers.joining import Points
from maps.importers.svg import css
from maps.importers.svg.amounts import amount, arguments
from maps.importers.svg.geometry import NUMBER, Size

_SIDES = {"left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1}
_AXES = {"x": [1.0, 0.0, 0.0], "y": [0.0, 1.0, 0.0], "z": [0.0, 0.0, 1.0]}

_LENGTH, _FACTOR, _ANGLE = {"length", "percentage"}, {"number", "percentage"}, {"angle"}
_CSS_FUNCTIONS = {
    "matrix": [[_FACTOR] * 6],
    "matrix3d": [[_FACTOR] * 16],
    "translate": [[_LENGTH], [_LENGTH] * 2],
    "translate3d": [[_LENGTH] * 3],
    "scale": [[_FACTOR], [_FACTOR] * 2],
    "scale3d": [[_FACTOR] * 3],
    "rotate3d": [[_FACTOR, _FACTOR, _FACTOR, _ANGLE]],
    "skew": [[_ANGLE], [_ANGLE] * 2],
    "perspective": [[_LENGTH]],
    **{f"translate{axis}": [[_LENGTH]] for axis in "xyz"},
    **{f"scale{axis}": [[_FACTOR]] for axis in "xyz"},
    **{name: [[_ANGLE]] for name in ("rotate", "rotatex", "rotatey", "rotatez", "skewx", "skewy")},
}
"""The lists of arguments that each may have."""

_FIRST, _NEXT = rf"\s*+\(\s*+(?>{NUMBER})", rf"(?:\s*+,?\s*+(?>{NUMBER}))"
_ATTRIBUTE = re.compile(
    rf"(?:(?:matrix{_FIRST}{_NEXT}{{5}}|(?:translate|scale){_FIRST}{_NEXT}?"
    rf"|rotate{_FIRST}(?:{_NEXT}{{2}})?|skew[XY]{_FIRST})\s*+\)\s*+,?\s*+)++"
)


def is_transform_attribute(text: str) -> bool:
    """Whether a browser obeys it. One slip, such as a unit, makes it ignore the whole."""
    return _ATTRIBUTE.fullmatch(text) is not None


@lru_cache(maxsize=256)
def is_css_transform(text: str) -> bool:
    """The same for CSS, which needs its units and its commas."""
    return text.lower() == "none" or all(
        token.type == "function"
        and any(_fit(token.arguments, kinds) for kinds in _CSS_FUNCTIONS.get(token.lower_name, []))
        for token in css.tokens(text)
    )


def is_css_origin(text: str) -> bool:
    return all(_word(each) in _SIDES or _fit([each], [_LENGTH]) for each in css.tokens(text))


def transform_of(style: Mapping[str, str], size: Size) -> Points:
    """The translate, rotate, scale and transform properties together, in that order."""
    translate, rotate, scale = (
        css.tokens(style[name]) for name in ("translate", "rotate", "scale")
    )
    axis = next((word for each in rotate if (word := _word(each)) in _AXES), "")
    rotate = [each for each in rotate if not _word(each)]
    steps = [
        ("translate3d" if len(translate) == 3 else "translate", translate),
        ("rotate3d" if len(rotate) == 4 else f"rotate{axis}", rotate),
        ("scale3d" if len(scale) == 3 else "scale", scale),
    ]
    return _flattened([*steps, *_functions(style["transform"])], size)


def parse_transform(text: str, size: Size = (0, 0)) -> Points:
    """A translation's percentages are of the size. An unknown function changes nothing."""
    return _flattened(list(_functions(text)), size)


def parse_origin(text: str, size: Size) -> tuple[float, float]:
    """Where a transform-origin lies, from the top left corner of a box of this size."""
    parts = css.tokens(text)[:2]
    if not parts or not all(amount(each, 1) or _word(each) in _SIDES for each in parts):
        return 0, 0
    x, y = (*parts, *css.tokens("center"))[:2]
    if _word(x) in {"top", "bottom"} or _word(y) in {"left", "right"}:
        x, y = y, x
    return _value(x, size[0]), _value(y, size[1])


def _fit(tokens: list[Node], kinds: list[set[str]]) -> bool:
    """Whether the arguments are of these kinds. Zero needs no unit."""
    given = [amount(each[0], 1) if len(each) == 1 else None for each in arguments(tokens)]
    return len(given) == len(kinds) and all(
        each and (each.kind in allowed or each == (0, "number"))
        for each, allowed in zip(given, kinds, strict=True)
    )


def _functions(text: str) -> Iterator[tuple[str, list[Node]]]:
    """Each name with its arguments. An attribute, unlike CSS, may have a space between them."""
    name = ""
    for token in css.tokens(text):
        if token.type == "function":
            yield token.lower_name, token.arguments
        elif token.type == "() block":
            yield name, token.content
        name = _word(token)


def _flattened(steps: list[tuple[str, list[Node]]], size: Size) -> Points:
    """The steps are taken in space, and the result is seen from straight ahead."""
    result = np.eye(4)
    for name, tokens in steps:
        wholes = size if name.startswith("translate") else (1, 1)
        given = [each for each in tokens if amount(each, 1)]
        values = [
            _value(each, wholes[place > 0 or name.endswith("y")])
            for place, each in enumerate(given)
        ]
        if values:
            result = result @ _step(name, values)
    return np.vstack([result[:2, [0, 1, 3]], [0, 0, 1]])


def _step(name: str, values: list[float]) -> Points:
    """A 4 by 4 matrix."""
    step = np.eye(4)
    match name, values:
        case "matrix", [a, b, c, d, e, f]:
            step[:2] = (a, c, 0, e), (b, d, 0, f)
        case "matrix3d", _ if len(values) == 16:
            step[:3] = np.reshape(values, (4, 4)).T[:3]
        case ("translate", [_] | [_, _]) | ("translate3d", [_, _, _]):
            step[: len(values), 3] = values
        case "translatex" | "translatey" | "translatez", [distance]:
            step[:3, 3] = np.multiply(_AXES[name[-1]], distance)
        case "scale", [_] | [_, _]:
            step[0, 0], step[1, 1] = values[0], values[-1]
        case "scale3d", [_, _, _]:
            step[:3, :3] = np.diag(values)
        case "scalex" | "scaley" | "scalez", [factor]:
            step[:3, :3] = np.diag([factor if along else 1 for along in _AXES[name[-1]]])
        case "rotate" | "rotatex" | "rotatey" | "rotatez", [degrees]:
            step[:3, :3] = _rotation(_AXES.get(name[-1], _AXES["z"]), degrees)
        case "rotate", [degrees, x, y]:
            there, back = _step("translate", [x, y]), _step("translate", [-x, -y])
            step = there @ _step("rotate", [degrees]) @ back
        case "rotate3d", [x, y, z, degrees] if math.hypot(x, y, z):
            step[:3, :3] = _rotation([x, y, z], degrees)
        case "skew" | "skewx", [degrees]:
            step[0, 1] = _slope(degrees)
        case "skewy", [degrees]:
            step[1, 0] = _slope(degrees)
        case "skew", [across, down]:
            step[0, 1], step[1, 0] = _slope(across), _slope(down)
    return step


def _rotation(axis: list[float], degrees: float) -> Points:
    """By Rodrigues' formula."""
    x, y, z = (each / math.hypot(*axis) for each in axis)
    cross, angle = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)]), math.radians(degrees)
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


def _slope(degrees: float) -> float:
    return math.tan(math.radians(degrees))


def _word(token: Node) -> str:
    return str(token.lower_value) if token.type == "ident" else ""


def _value(token: Node, whole: float) -> float:
    """In pixels or in degrees. A percentage or a side is a share of the whole."""
    found = amount(token, whole)
    return found.value if found else _SIDES.get(_word(token), 0) * whole
