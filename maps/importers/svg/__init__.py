"""Reads the visible lines of an SVG."""

import numpy as np
import shapely

from maps.importers.drawing import Drawing, Unreadable
from maps.importers.strokes import drawing_of, no_lines
from maps.importers.svg import excalidraw
from maps.importers.svg.geometry import Size
from maps.importers.svg.markup import Markup
from maps.importers.svg.outlines import broken_path
from maps.importers.svg.painting import Mark, Painter
from maps.importers.text import as_title
from phrases import phrase

NEARLY_ALL = 0.97


def read_svg(text: str) -> Drawing:
    markup = Markup(text)
    painter = Painter(markup, sketched=excalidraw.SIGNATURE.encode() in markup.content)
    # Whatever overflows is out of sight, and is dropped as such.
    with np.errstate(all="ignore"):
        marks = painter.marks()
    if not marks:
        raise broken_path(markup.elements) or _nothing_drawn(markup)
    strokes = [
        stroke for mark in _without_background(marks, painter.page) for stroke in mark.strokes
    ]
    titles = ("".join(child.text) for child in markup.root.children if child.tag == "title")
    return drawing_of(strokes, "svg", as_title(next(titles, "")))


def _nothing_drawn(markup: Markup) -> Unreadable:
    tags = {element.tag for element in markup.elements}
    if "image" in tags:
        message = phrase(
            "The SVG holds a picture, and no lines. Choose the picture, as a PNG or a JPEG."
        )
        return Unreadable("no_lines", message)
    if "text" in tags:
        return Unreadable(
            "no_lines", phrase("The SVG holds text, and no lines. Convert it to paths.")
        )
    return no_lines()


def _without_background(marks: list[Mark], page: Size | None) -> list[Mark]:
    """Drops filled rectangles at the bottom that cover the page or lie under all the rest."""
    everything = np.concatenate([stroke.points for mark in marks for stroke in mark.strokes])
    extent = shapely.box(*everything.min(axis=0), *everything.max(axis=0))
    first = 0
    while first < len(marks) - 1 and (box := _filled_rectangle(marks[first])):
        fills_page = page is not None and _covers(box, shapely.box(0, 0, *page))
        if not (fills_page or (not marks[first].stroked and _covers(box, extent))):
            break
        first += 1
    return marks[first:]


def _filled_rectangle(mark: Mark) -> shapely.Polygon | None:
    points = mark.strokes[0].points
    if not mark.filled or len(mark.strokes) > 1 or len(points) < 4:
        return None
    box = shapely.box(*points.min(axis=0), *points.max(axis=0))
    return box if shapely.Polygon(points).area > NEARLY_ALL * box.area else None


def _covers(box: shapely.Polygon, ground: shapely.Polygon) -> bool:
    return box.intersection(ground).area >= NEARLY_ALL * ground.area
