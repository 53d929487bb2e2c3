"""Lays a map out on paper: on one page, or across several if its squares would be too small.

Lengths on paper are in millimetres. They fit both A4 and Letter, as those in print.css do.
"""

from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from sheets.scene import Box, Point, Scene

SQUARE = 5
"""The least that a pencil can race on, and the size of common squared paper."""
WIDE, TALL = (259, 187), (190, 256)
"""The printed part of a page."""
WORDS = {WIDE: 27, TALL: 31}
"""The height of a title, the rules and a line of credit."""
LINE, LETTER = 4, 1.7
"""The height of one more line of credit, and the width of a letter in it."""
CAPTION = 8
"""The height of the line above a part."""
OVERLAP = 2
"""In squares. Neighbouring parts share so many, to be laid one over the other."""


@dataclass(frozen=True)
class Part:
    name: str
    """Its row's letter and its column's number."""
    window: Box
    """In squares."""

    @property
    def size(self) -> Point:
        left, top, right, bottom = self.window
        return (right - left) * SQUARE, (bottom - top) * SQUARE


@dataclass(frozen=True)
class Layout:
    wide: bool
    parts: list[Part]
    """It has none if it is all on one page."""


def one_page(scene: Scene) -> Layout:
    return Layout(scene.size[0] > 1.1 * scene.size[1], [])


def for_squares(scene: Scene, credit_letters: int) -> Layout:
    """One page if that gives full squares, and otherwise the fewest pages that do."""
    usual = one_page(scene).wide
    pages = [WIDE, TALL] if usual else [TALL, WIDE]
    for page in pages:
        words = WORDS[page] + LINE * int(credit_letters * LETTER / page[0])
        room = page[0], page[1] - words
        if all((scene.size[axis] + 2 * scene.margin) * SQUARE <= room[axis] for axis in (0, 1)):
            return Layout(page == WIDE, [])
    layouts = [Layout(page == WIDE, _parts(scene, page)) for page in pages]
    return min(layouts, key=lambda layout: len(layout.parts))


def _parts(scene: Scene, page: Point) -> list[Part]:
    columns = _stretches(scene.size[0], scene.margin, page[0])
    rows = _stretches(scene.size[1], scene.margin, page[1] - CAPTION)
    return [
        Part(f"{letter}{number}", (left, top, right, bottom))
        for letter, (top, bottom) in zip(ascii_uppercase, rows, strict=False)
        for number, (left, right) in enumerate(columns, start=1)
    ]


def _stretches(length: float, margin: float, room: float) -> list[tuple[float, float]]:
    """Cuts a side into the fewest equal stretches that each fit the room."""
    advance = length + 2 * margin - OVERLAP
    count = max(1, ceil(advance / (room / SQUARE - OVERLAP)))
    step = advance / count
    return [(n * step - margin, (n + 1) * step + OVERLAP - margin) for n in range(count)]
