"""Replaces what depends on an element's surroundings: var(), and units such as em and vw."""

import re
from collections.abc import Mapping

from maps.importers.svg import css
from maps.importers.svg.geometry import NUMBER, Size, length

_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+))?\)")
_RELATIVE = re.compile(rf"(?<![\w.])({NUMBER})(r?em|ex|ch|v[wh]|vmin|vmax)\b")
_LONGEST_CHAIN = 10
_FONT_SIZES = {
    **{"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18"},
    **{"x-large": "24", "xx-large": "32", "smaller": "83.3%", "larger": "120%"},
}


def with_variables(value: str, style: Mapping[str, str]) -> str:
    """The value with each var() filled in. One that has no value stays as it is."""
    for _ in range(_LONGEST_CHAIN):
        if "var(" not in value or len(value) > css.MAX_VALUE_LENGTH:
            break
        value = _VARIABLE.sub(lambda use: style.get(use[1]) or use[2] or use[0], value).strip()
    return value[: css.MAX_VALUE_LENGTH]


def in_pixels(value: str, font: float, root_font: float, page: Size) -> str:
    """The value with its relative lengths in px. A letter is taken to be half an em each way."""
    if not ("e" in value or "v" in value or "ch" in value):
        return value
    units = {"em": font, "rem": root_font, "ex": font / 2, "ch": font / 2}
    units |= {"vw": page[0] / 100, "vh": page[1] / 100}
    units |= {"vmin": min(page) / 100, "vmax": max(page) / 100}
    return _RELATIVE.sub(lambda found: f"{float(found[1]) * units[found[2]]}px", value)


def font_size(value: str, inherited: float, root_font: float, page: Size) -> float:
    """The size in pixels, from a font-size or from among the parts of a font shorthand."""
    value = in_pixels(value, inherited, root_font, page)
    # In a shorthand the size is the last amount before any slash, since a weight may come first.
    parts = [_FONT_SIZES.get(part, part) for part in value.partition("/")[0].split()]
    sizes = (length(part, inherited, -1) for part in (value, *reversed(parts)))
    return next((size for size in sizes if size >= 0), inherited)
