"""Small SVGs that try transforms, units, viewports and paths, and where Chromium draws each."""

from typing import NamedTuple

from maps.importers.svg.markup import Markup
from maps.importers.svg.painting import Painter
from tests.maps.importers.files import FIXTURES

PEN = 'xmlns="http://www.w3.org/2000/svg" fill="none" stroke="black" stroke-width="2"'
FINE = "<style>* {vector-effect: non-scaling-stroke}</style>"


class Case(NamedTuple):
    box: list[int]
    markup: str

    @property
    def file(self):
        """The markup on a page of 400 by 300, unless it has a page of its own."""
        own = self.markup.startswith("<svg")
        page = self.markup if own else f'<svg width="400" height="300">{self.markup}</svg>'
        return page.replace("<svg", f"<svg {PEN}", 1).replace(">", f">{FINE}", 1)

    def lines(self):
        """What the importer finds, in the page's pixels."""
        marks = Painter(Markup(self.file), sketched=False).marks()
        return [stroke.path for mark in marks for stroke in mark.strokes]


_ROWS = (line.partition(" | ") for line in (FIXTURES / "svg-cases.txt").read_text().splitlines())
CASES = [Case([int(edge) for edge in box.split()], markup) for box, _, markup in _ROWS if markup]
