"""Works out how each element of an SVG is painted, from attributes, style sheets and parents."""

import re
from collections.abc import Callable, Mapping, Sequence

from maps.importers.svg import css
from maps.importers.svg.geometry import Size
from maps.importers.svg.markup import Element
from maps.importers.svg.relative_values import font_size, in_pixels, with_variables
from maps.importers.svg.style_sheets import StyleSheets
from maps.importers.svg.transforms import is_css_origin, is_css_transform, is_transform_attribute

Style = Mapping[str, str]

INHERITED = {
    "fill": "black",
    "stroke": "none",
    "color": "black",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}
TRANSFORMS = ("transform", "translate", "rotate", "scale")
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
MAX_DECLARATIONS = 5_000_000
"""How many may apply to elements in all, counting each variable wherever it is inherited."""

_NOT_INHERITED = {
    "display": "inline",
    "opacity": "1",
    "overflow": "hidden",
    "transform-box": "view-box",
    **dict.fromkeys(("transform-origin", "clip-path", "mask", "d", *TRANSFORMS, *GEOMETRY), ""),
}
_ALIASES = {
    "font": "font-size",
    "-webkit-transform": "transform",
    "-webkit-transform-origin": "transform-origin",
}
_ALL = {*INHERITED, *_NOT_INHERITED, "font-size"}
_PROPERTIES = (_ALL | set(_ALIASES)) - {"x1", "y1", "x2", "y2"}
_ATTRIBUTES = _ALL - {"transform-box", "translate", "rotate", "scale", "d"}
_WITH_LENGTHS = {"transform", "translate", "transform-origin", "stroke-width", *GEOMETRY}
_CASE_MATTERS = {"clip-path", "mask", "d"}
_CHECKS: dict[str, Callable[[str], bool]] = {
    "transform": is_css_transform,
    "transform-origin": is_css_origin,
}


class Styles:
    def __init__(self, elements: Sequence[Element], page: Size = (1000, 1000)) -> None:
        self._sheets = StyleSheets(elements, _PROPERTIES)
        self._page = page
        self._declared: dict[Element, Style] = {}
        self._inline: dict[str, list[css.Declaration]] = {}
        self._count = 0

    def of(self, element: Element, parent: Style) -> Style:
        """The element's style, with variables filled in and relative lengths in pixels."""
        if element not in self._declared:
            self._declared[element] = self._cascade(element)
        declared = self._declared[element]
        style = {**parent, **_NOT_INHERITED, **declared}
        self._spend(len(style))
        font, root_font = (float(parent.get(name, 16)) for name in ("font-size", "root-font-size"))
        if "font-size" in declared:
            size = with_variables(declared["font-size"], style)
            font = font_size(size, font, root_font, self._page)
        for name in declared.keys() & _ALL - _CASE_MATTERS:
            value = with_variables(declared[name], style)
            if value == "inherit":
                value = parent.get(name, _NOT_INHERITED.get(name, ""))
            elif name in _WITH_LENGTHS:
                value = in_pixels(value, font, root_font, self._page)
            style[name] = value
        style["font-size"] = str(font)
        style.setdefault("root-font-size", str(font))
        return style

    def _cascade(self, element: Element) -> Style:
        """Attributes give way to style sheets, those to `style`, and all to !important."""
        if (inline := element.get("style")) not in self._inline:
            self._inline[inline] = css.declarations(inline, _PROPERTIES)
        written = [*self._sheets.declarations(element), *self._inline[inline]]
        self._spend(len(written))
        style = {name: element.get(name) for name in element.attributes.keys() & _ATTRIBUTES}
        if not is_transform_attribute(style.get("transform", "")):
            style.pop("transform", None)
        for name, value, _ in sorted(written, key=lambda each: each.important):
            if self._is_obeyed(element, name := _ALIASES.get(name, name), value):
                style[name] = value
        return {
            name: value if name in _CASE_MATTERS else value[: css.MAX_VALUE_LENGTH].lower()
            for name, value in style.items()
            if value and not (name.startswith("--") and value == "inherit")
        }

    def _is_obeyed(self, element: Element, name: str, value: str) -> bool:
        """False of a transform with a slip in it, and of CSS that places or sizes a viewport."""
        if name in GEOMETRY:
            return element.tag not in {"svg", "symbol"}
        if name not in _CHECKS:
            return True
        value = value[: css.MAX_VALUE_LENGTH].lower()
        if value in {"inherit", "initial", "unset"} or "var(" in value:
            return True
        return _CHECKS[name](in_pixels(value, 1, 1, self._page))

    def _spend(self, declarations: int) -> None:
        self._count += declarations
        if self._count > MAX_DECLARATIONS:
            raise css.too_complex()


def is_shown(style: Style) -> bool:
    """False if the style hides the element and everything inside it."""
    return style["display"] != "none" and not _is_zero(style["opacity"])


def is_painted(style: Style, paint: str) -> bool:
    """Whether its "fill" or its "stroke" leaves a mark."""
    colour = style["color"] if style[paint] == "currentcolor" else style[paint]
    return not (
        style["visibility"] in {"hidden", "collapse"}
        or colour == "none"
        or css.is_transparent(colour)
        or _is_zero(style[f"{paint}-opacity"])
        or (paint == "stroke" and _is_zero(style["stroke-width"]))
    )


def _is_zero(amount: str) -> bool:
    return re.fullmatch(r"[+-]?[0.]++[a-z%]*+", amount) is not None
