"""Tracks drawn by hand, in pencil, pen, marker or chalk."""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image

from bench.track_pictures import scenery
from bench.track_pictures.canvas import Canvas, image_of, outlines
from bench.track_pictures.chance import Chance, Colour, Floats, Size
from bench.track_pictures.layouts import Layout, normals_of, spaced


@dataclass(frozen=True)
class Tool:
    colours: list[Colour]
    widths: tuple[float, float]
    """In thousandths of the page's longer side."""
    pressures: tuple[float, float]
    unsteadiness: float
    grain: float


TOOLS = {
    "pencil": Tool([(65, 65, 70)], (1.3, 2.6), (0.5, 0.9), 0.26, 0.25),
    "pen": Tool([(25, 40, 140), (25, 25, 30), (30, 60, 170)], (1.2, 2.6), (0.75, 1), 0.12, 0.1),
    "marker": Tool([(20, 20, 25), (190, 30, 40), (20, 110, 70)], (3.5, 8), (0.85, 1), 0.07, 0.05),
    "chalk": Tool([(240, 240, 235), (240, 230, 160)], (3, 7), (0.6, 0.95), 0.2, 0.4),
}


class Hand:
    """Draws with one tool, and keeps how much of it lies on each pixel."""

    def __init__(self, chance: Chance, size: Size, tool: Tool) -> None:
        self.chance, self.tool = chance, tool
        self.canvas = Canvas(size, (0,))
        self.unit = max(size) / 1000
        self.width = chance.between(*tool.widths) * self.unit
        self.pressure = chance.between(*tool.pressures)

    def stroke(self, points: Floats, wobble: float = 1, weight: float = 1) -> None:
        chance, line = self.chance, spaced(points)
        count = len(line)
        sway = chance.wave(count, 14) + 0.3 * chance.wave(count, 3)
        line = line + normals_of(line) * sway[:, None] * wobble * self.unit
        force = 1 + self.tool.unsteadiness * (chance.wave(count, 45) + chance.wave(count, 5) / 2)
        for first in range(0, count - 1, 2):
            level = int(255 * np.clip(self.pressure * weight * force[first], 0.12, 1))
            width = self.width * (0.5 + force[first] / 2)
            self.canvas.line(line[first : first + 4], (level,), width)

    def wall(self, line: Floats, manner: str) -> None:
        """Draws a long line in several goes, whose ends overlap or fall short."""
        chance, line = self.chance, spaced(line)
        on, off = {"dashed": (chance.whole(7, 14), chance.whole(4, 8)), "dotted": (2, 5)}.get(
            manner, (0, 0)
        )
        first = 0
        while first < len(line) - 2:
            length = on or (chance.whole(20, 60) if manner == "sketchy" else chance.whole(90, 500))
            overlap = 0 if on else chance.whole(8, 20) if manner == "sketchy" else 5
            self.stroke(line[first : first + length + overlap], 1.6 if manner == "sketchy" else 1)
            first += length + (off + chance.whole(-1, 1) if on else 0)
            if manner == "gaps" and chance.happens(0.6):
                first += chance.whole(8, 20)
        if manner == "doubled":
            self.stroke(line + chance.numbers.normal(0, 2 * self.unit, 2), 2.5, 0.85)

    def write(self, at: Floats, words: str, height: float) -> None:
        self.canvas.text(at, words, height * self.unit, (int(255 * self.pressure),), by_hand=True)

    def onto(self, page: Image.Image) -> Image.Image:
        grain = 1 + self.tool.grain * self.chance.clouds(page.size, 1.5)
        cover = image_of(np.asarray(self.canvas.finished()) * grain)
        ink = Image.new("RGB", page.size, self.chance.pick(self.tool.colours))
        return Image.composite(ink, page, cover)


def paper(chance: Chance, size: Size) -> Image.Image:
    """A plain, ruled, squared or dotted page, perhaps with a margin and punched holes."""
    canvas = Canvas(size, chance.near(chance.pick([(245, 245, 243)] * 3 + [(243, 235, 210)]), 5))
    ruling = chance.pick(["plain"] * 4 + ["ruled"] * 2 + ["squared"] * 4 + ["dotted"])
    colour = chance.near(chance.pick([(175, 200, 225), (190, 190, 195), (150, 165, 200)]), 18)
    longer = max(size)
    gap = longer / (chance.between(28, 40) if ruling == "ruled" else chance.between(35, 62))
    places, upright = np.arange(chance.between(0, gap), longer, gap), chance.happens(0.5)
    for at in places:
        if ruling == "squared" or (ruling == "ruled" and upright):
            canvas.line(np.array([(at, 0), (at, longer)]), colour, longer / 1100)
        if ruling == "squared" or (ruling == "ruled" and not upright):
            canvas.line(np.array([(0, at), (longer, at)]), colour, longer / 1100)
        if ruling == "dotted":
            for down in places:
                canvas.disc(np.array([at, down]), longer / 900, (150, 150, 155))
    if ruling != "plain" and chance.happens(0.45):
        canvas.line(np.array([(gap * 4, 0), (gap * 4, longer)]), (225, 130, 140), longer / 800)
        for down in np.linspace(0.1, 0.9, chance.pick([0, 4, 22])) * size[1]:
            canvas.disc(np.array([longer / 55, down]), longer / 140, (70, 60, 55))
    return canvas.finished()


def board(chance: Chance, size: Size) -> Image.Image:
    """A blackboard with the smears of what was wiped off, or a pavement."""
    colour = chance.near(chance.pick([(40, 70, 55), (40, 42, 45), (100, 100, 100)]))
    smears = np.maximum(chance.clouds(size, 220, 60), 0)[..., None] * 14
    return image_of(np.asarray(scenery.texture(chance, size, colour, 0.05)) + smears)


def sketch(chance: Chance, track: Layout, tool: str) -> Image.Image:
    page = (board if tool == "chalk" else paper)(chance, track.size)
    hand = Hand(chance, track.size, TOOLS[tool])
    manner = chance.pick(["plain"] * 6 + ["gaps", "sketchy", "doubled"] * 2 + ["dashed", "dotted"])
    for wall in _walls(chance, track):
        hand.wall(wall, manner)
    for at in track.gates if chance.happens(0.7) else []:
        _gate(hand, track, at)
    if chance.happens(0.15):
        hand.wall(track.centre, "dashed")
    if chance.happens(0.15):
        _hatch(hand, track)
    for place in scenery.free_places(chance, track, 70 * hand.unit, chance.pick([0, 0, 4, 12])):
        if chance.happens(0.5):
            hand.write(place, chance.pick([*scenery.TITLES, "Sam 23", "pits"]), 30)
        else:
            hand.stroke(scenery.blob(chance, place, chance.between(12, 35) * hand.unit))
    page = hand.onto(page)
    if chance.happens(0.2) and tool != "chalk":
        page = _race(Hand(chance, track.size, TOOLS["pen"]), track).onto(page)
    return page


def _walls(chance: Chance, track: Layout) -> list[Floats]:
    """The road's outline. A sprint's ends are often left open."""
    if track.lap or chance.happens(0.4):
        return list(outlines(track.road))
    ends = shapely.MultiLineString(
        [[track.beside(-0.97)[at], track.beside(0.97)[at]] for at in (0, -1)]
    )
    sides = shapely.line_merge(shapely.boundary(track.road).difference(ends.buffer(3)))
    return [shapely.get_coordinates(side) for side in shapely.get_parts(sides)]


def _gate(hand: Hand, track: Layout, at: int) -> None:
    chance = hand.chance
    hand.stroke(np.array([track.beside(-1.1)[at], track.beside(1.1)[at]]))
    if chance.happens(0.35):
        scenery.chequers(hand.canvas, track, at, 2, ((int(230 * hand.pressure),), (0,)))
    if chance.happens(0.5):
        word = "START" if at == track.start else "Finish"
        hand.write(track.beside(chance.pick([-1, 1]), 45 * hand.unit)[at], word, 26)
    shaft = track.centre[at + 12 : at + 35]
    if chance.happens(0.4) and len(shaft) > 10:
        barb = normals_of(shaft)[-1] * 7
        hand.stroke(shaft)
        hand.stroke(np.array([shaft[-6] + barb, shaft[-1], shaft[-6] - barb]))


def _hatch(hand: Hand, track: Layout) -> None:
    """Shades the ground beside the road."""
    verge = shapely.buffer(track.road, hand.chance.between(20, 70)).difference(track.road)
    longer = max(track.size)
    for x in np.arange(0, 2 * longer, hand.chance.between(14, 30)):
        slant = shapely.LineString([(x, 0), (x - longer + hand.chance.between(-9, 9), longer)])
        for part in shapely.get_parts(slant.intersection(verge)):
            if part.length > 6:
                hand.stroke(shapely.get_coordinates(part), weight=0.7)


def _race(hand: Hand, track: Layout) -> Hand:
    """Draws the moves of a game that was played on the track."""
    chance = hand.chance
    for _ in range(2):
        steps = np.cumsum(chance.numbers.integers(12, 45, 200))
        steps = steps[steps < len(track.centre) * chance.between(0.5, 1)]
        moves = np.array([track.beside(chance.between(-0.6, 0.6))[at] for at in steps])
        hand.stroke(moves, 0.4, 0.8)
        for move in moves:
            hand.canvas.disc(move, 3 * hand.unit, (230,))
    return hand
