"""Walks an SVG as a browser would paint it, and keeps the strokes that can be seen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from maps.importers.joining import Points, Stroke
from maps.importers.strokes import too_detailed
from maps.importers.svg import excalidraw
from maps.importers.svg.amounts import FARTHEST
from maps.importers.svg.geometry import (
    Size,
    apply,
    length,
    matrix,
    numbers,
    view_box,
    viewport,
)
from maps.importers.svg.markup import Element, Markup
from maps.importers.svg.outlines import SHAPES, count_data, outline
from maps.importers.svg.styles import (
    GEOMETRY,
    INHERITED,
    TRANSFORMS,
    Style,
    Styles,
    is_painted,
    is_shown,
)
from maps.importers.svg.transforms import parse_origin, transform_of

MAX_POINTS, MAX_STROKES = 2_000_000, 60_000
MAX_PATH_DATA = 700_000

_GROUPS = {"svg", "g", "a", "switch", "use"}
_STROKE_BOXES = {"stroke-box", "border-box"}
_OWN_BOXES = {"fill-box", "content-box", *_STROKE_BOXES}
_DEFAULT_PAGE = (1000, 1000)
_EVERYWHERE = np.array([[-FARTHEST, -FARTHEST], [FARTHEST, FARTHEST]])


@dataclass(frozen=True)
class Mark:
    """What one element leaves on the page."""

    strokes: list[Stroke]
    filled: bool
    stroked: bool


@dataclass(frozen=True)
class _Context:
    """What an element takes over from those around it."""

    transform: Points
    size: Size
    style: Style
    window: Points
    """The corners of the part of the page that can be seen from here."""
    clipping: bool = False
    """Only the shapes' bounds are wanted, painted or not, as for a clip path or a mask."""


class Painter:
    def __init__(self, markup: Markup, *, sketched: bool) -> None:
        self._markup, self._sketched = markup, sketched
        self.page = _page(markup.root)
        self._styles = Styles(markup.elements, self.page or _DEFAULT_PAGE)
        self._outlines: dict[tuple[Element, Size, tuple[str, ...]], list[Stroke]] = {}
        self._boxes: dict[tuple[Element, Size], tuple[Size, Size]] = {}
        self._points = self._strokes = self._data = 0

    def marks(self) -> list[Mark]:
        """What each visible element paints, the bottom one first."""
        root = self._markup.root
        size = self.page or _DEFAULT_PAGE
        transform, inner = viewport(root, size)
        window = np.array([(0, 0), size], dtype=float) if self.page else _EVERYWHERE
        style = self._styles.of(root, INHERITED)
        # The page turns about its middle, as a box in a web page does.
        own = _about(style, (0, 0), size, default_origin="center")
        context = _Context(own @ transform, inner, style, window)
        return list(self._paint_children(root, context)) if is_shown(context.style) else []

    def _paint(self, element: Element, context: _Context, clone: Element | None) -> Iterator[Mark]:
        self._spend(strokes=1)
        is_symbol = element.tag == "symbol" and clone is not None
        if element.tag not in SHAPES and element.tag not in _GROUPS and not is_symbol:
            return
        style = self._styles.of(element, context.style)
        if not is_shown(style):
            return
        context = replace(context, style=style)
        if any(style[name] for name in TRANSFORMS):
            transform = context.transform @ self._transform(element, context, clone)
            context = replace(context, transform=transform)
        yield from self._paint_content(element, context, clone)

    def _transform(self, element: Element, context: _Context, clone: Element | None) -> Points:
        """The element's own transform, about its origin in its transform-box."""
        corner, size = (0.0, 0.0), context.size
        if context.style["transform-box"] in _OWN_BOXES:
            corner, size = self._box(element, context, clone)
        return _about(context.style, corner, size)

    def _box(self, element: Element, context: _Context, clone: Element | None) -> tuple[Size, Size]:
        """The corner and the size of the element's bounds, in its own coordinates."""
        if (element, context.size) not in self._boxes:
            # Chromium leaves a clone's x and y out of its box.
            style = {**context.style, "x": "", "y": ""} if element.tag == "use" else context.style
            alone = _Context(matrix(), context.size, style, _EVERYWHERE, clipping=True)
            marks = self._paint_content(element, alone, clone)
            sides = (-1, 1) if style["transform-box"] in _STROKE_BOXES else (0,)
            strokes = [stroke for mark in marks for stroke in mark.strokes]
            parts = [each.points + side * each.reach for each in strokes for side in sides]
            points = np.concatenate(parts) if parts else np.zeros((1, 2))
            self._boxes[element, context.size] = tuple(points.min(0)), tuple(np.ptp(points, axis=0))
        return self._boxes[element, context.size]

    def _paint_content(
        self, element: Element, context: _Context, clone: Element | None
    ) -> Iterator[Mark]:
        """Paints an element whose style and transform are in the context already."""
        if element.tag in {"use", "svg", "symbol"}:
            x, y = map(length, (context.style["x"], context.style["y"]), context.size)
            context = replace(context, transform=context.transform @ matrix(e=x, f=y))
        if not context.clipping:
            context = replace(context, window=self._window(context))
        if element.tag in SHAPES:
            yield from self._paint_shape(element, context)
            return
        if element.tag in {"svg", "symbol"}:
            if not (inside := _in_viewport(element, context, clone)):
                return
            context = inside
        yield from self._paint_children(element, context)

    def _paint_children(self, element: Element, context: _Context) -> Iterator[Mark]:
        children = self._markup.inside(element)
        if element.tag == "switch":
            children = [child for child in children if _is_an_option(child)][:1]
        clone = _with(element, _geometry(context.style)) if element.tag == "use" else None
        marks = (mark for child in children for mark in self._paint(child, context, clone))
        if self._sketched and element.tag == "g" and [c.tag for c in children] == ["path", "path"]:
            # The first is the shading inside the second.
            yield from list(marks)[-1:]
        else:
            yield from marks

    def _paint_shape(self, element: Element, context: _Context) -> Iterator[Mark]:
        filled = element.tag != "line" and is_painted(context.style, "fill")
        stroked = is_painted(context.style, "stroke")
        if not (filled or stroked or context.clipping):
            return
        pen = length(context.style["stroke-width"], context.size[0], 1) / 2 if stroked else 0
        (a, c, _), (b, d, _), _ = context.transform.tolist()
        scale = abs(a * d - b * c) ** 0.5
        reach = (pen + excalidraw.WOBBLE * self._sketched) * scale
        strokes = []
        for stroke in self._outline(element, context):
            self._spend(strokes=1, points=len(stroke.points))
            # A fill closes what the path leaves open, but where there is a pen its line is meant.
            closed = stroke.closed or not stroked
            if self._sketched and not stroked:
                stroke = excalidraw.pen_line(replace(stroke, closed=closed))
                closed = stroke.closed
            elif not stroked and len(stroke.points) < 3:
                continue
            points = apply(context.transform, stroke.points)
            if scale and _is_within(points, reach, context.window):
                strokes.append(Stroke(points, closed, reach))
        if strokes:
            yield Mark(strokes, filled, stroked)

    def _outline(self, element: Element, context: _Context) -> list[Stroke]:
        geometry = _geometry(context.style)
        key = element, context.size, tuple(geometry.values())
        if key not in self._outlines:
            styled = _with(element, geometry)
            self._spend(data=count_data(styled))
            strokes = outline(styled, context.size)
            self._outlines[key] = excalidraw.single_strokes(strokes) if self._sketched else strokes
        return self._outlines[key]

    def _window(self, context: _Context) -> Points:
        """The visible area, narrowed to the bounds of the element's clip path and its mask."""
        window = context.window
        for name, units in (("clip-path", "clippathunits"), ("mask", "maskcontentunits")):
            stencil = self._markup.named(context.style[name])
            if not stencil or stencil.get(units).lower() == "objectboundingbox":
                continue
            # Excalidraw gives every arrow a mask, which is empty unless the arrow has a label.
            if stencil.tag not in {"clippath", "mask"} or self._sketched:
                continue
            style = self._styles.of(stencil, INHERITED)
            transform = context.transform @ _about(style, (0, 0), context.size)
            inside = _Context(transform, context.size, style, _EVERYWHERE, clipping=True)
            marks = self._paint_children(stencil, inside)
            parts = [stroke.points for mark in marks for stroke in mark.strokes]
            points = np.concatenate(parts) if parts else np.full((1, 2), 2 * FARTHEST)
            window = _narrowed(window, points)
        return window

    def _spend(self, *, points: int = 0, strokes: int = 0, data: int = 0) -> None:
        self._points += points
        self._strokes += strokes
        self._data += data
        if self._points > MAX_POINTS or self._strokes > MAX_STROKES or self._data > MAX_PATH_DATA:
            raise too_detailed()


def _page(root: Element) -> Size | None:
    """The page's size, or None if the file gives none."""
    width, height = length(root.get("width"), 0), length(root.get("height"), 0)
    if width > 0 and height > 0:
        return width, height
    box = view_box(root)
    if not box:
        return None
    scale = max(width / box[2], height / box[3], 0) or 1
    return box[2] * scale, box[3] * scale


def _geometry(style: Style) -> dict[str, str]:
    """The attributes that place and size an element, as its style has settled them."""
    geometry = {name: style[name] for name in GEOMETRY}
    if path := re.fullmatch(r"""path\(\s*+["'](.*)["']\s*\)""", style["d"], re.DOTALL):
        geometry["d"] = path[1]
    return geometry


def _with(element: Element, attributes: dict[str, str]) -> Element:
    return replace(element, attributes={**element.attributes, **attributes})


def _about(style: Style, corner: Size, size: Size, default_origin: str = "") -> Points:
    """The style's transform, about its origin in this box."""
    x, y = np.add(corner, parse_origin(style["transform-origin"] or default_origin, size))
    return matrix(e=x, f=y) @ transform_of(style, size) @ matrix(e=-x, f=-y)


def _in_viewport(element: Element, context: _Context, clone: Element | None) -> _Context | None:
    """The context inside a nested <svg> or a <symbol>. None if it has no room to show anything."""
    width, height = (
        length((clone and clone.get(name)) or context.style[name], whole, whole)
        for name, whole in zip(("width", "height"), context.size, strict=True)
    )
    if min(width, height) <= 0 or 0 in numbers(element.get("viewbox")[:200])[2:4]:
        return None
    window = context.window
    if context.style["overflow"] not in {"visible", "auto"} and not context.clipping:
        corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], dtype=float)
        window = _narrowed(window, apply(context.transform, corners))
    fit, size = viewport(element, (width, height))
    return replace(context, transform=context.transform @ fit, size=size, window=window)


def _narrowed(window: Points, points: Points) -> Points:
    return np.array([np.maximum(window[0], points.min(0)), np.minimum(window[1], points.max(0))])


def _is_an_option(element: Element) -> bool:
    """Whether a <switch> may choose it. Illustrator puts its private data first."""
    languages = element.get("systemlanguage").lower() or "en"
    return (
        (element.tag in SHAPES or element.tag in _GROUPS or element.tag in {"text", "image"})
        and "requiredextensions" not in element.attributes
        and any(language.strip().startswith("en") for language in languages.split(","))
    )


def _is_within(points: Points, reach: float, window: Points) -> bool:
    """Whether any of the line is in view. It is never cut, since that could open a loop."""
    low, high = points.min(axis=0), points.max(axis=0)
    return bool(
        np.abs(points).max() < FARTHEST
        and (np.maximum(low - reach, window[0]) <= np.minimum(high + reach, window[1])).all()
    )
