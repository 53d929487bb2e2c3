"""Tracks made on a computer: game levels, clip art, masks and diagrams."""

import numpy as np
import shapely
from PIL import Image

from bench.track_pictures import scenery
from bench.track_pictures.canvas import Canvas, outlines
from bench.track_pictures.chance import Chance, Colour
from bench.track_pictures.layouts import Layout
from bench.track_pictures.scenery import BLACK, RED, WHITE, YELLOW

CLEAR = (0, 0, 0, 0)
GRASS, SAND = (85, 155, 60), (220, 195, 135)
ROADS_AND_GROUNDS: list[tuple[Colour, Colour]] = [
    ((105, 105, 108), GRASS),
    ((60, 60, 65), GRASS),
    ((125, 125, 125), (60, 150, 50)),
    ((30, 30, 32), (50, 125, 45)),
    ((165, 195, 200), (40, 175, 95)),
    ((85, 85, 90), (105, 120, 70)),
    ((90, 88, 88), SAND),
    ((175, 130, 80), (70, 125, 50)),
    ((160, 115, 70), SAND),
    ((130, 145, 165), (235, 242, 250)),
    ((70, 70, 85), (20, 22, 40)),
    ((70, 70, 72), (160, 160, 155)),
]


def game(chance: Chance, track: Layout) -> Image.Image:
    """A level seen from above, with textures and scenery."""
    road, ground = (chance.near(colour) for colour in chance.pick(ROADS_AND_GROUNDS))
    canvas = Canvas(track.size, ground)
    page = shapely.box(0, 0, *track.size)
    canvas.fill(page, scenery.texture(chance, track.size, ground, chance.between(0.02, 0.13)))
    if chance.happens(0.25):
        stripe = chance.whole(25, 70)
        mown = [shapely.box(x, 0, x + stripe, 9999) for x in range(0, track.size[0], 2 * stripe)]
        darker = tuple(int(level * 0.88) for level in ground)
        canvas.fill(shapely.union_all(mown), scenery.texture(chance, track.size, darker, 0.04))
    scenery.surroundings(chance, canvas, track, road)
    if chance.happens(0.45):
        scenery.run_offs(chance, canvas, track, chance.near(SAND, 20))
    _road(chance, canvas, track, road, roughness=chance.between(0.01, 0.09))
    if chance.happens(0.4):
        scenery.cars(chance, canvas, track)
    if chance.happens(0.4):
        scenery.title(chance, canvas, track, WHITE)
    if chance.happens(0.15):
        height = track.size[1] * 0.05
        canvas.fill(shapely.box(0, 0, track.size[0], height), (25, 25, 30))
        canvas.text(np.array([height * 4, height / 2]), "Lap 2/3   1st", height * 0.7, WHITE)
    return canvas.finished()


def clip_art(chance: Chance, track: Layout) -> Image.Image:
    """Flat colours, which may be any two that differ."""
    road, ground = chance.pick([*ROADS_AND_GROUNDS, *[((65, 65, 70), WHITE)] * 4])
    if chance.happens(0.25):
        road, ground = _two_colours(chance)
    canvas = Canvas(track.size, ground, smooth=chance.happens(0.75))
    if chance.happens(0.25) and track.lap:
        infield = shapely.Polygon(track.centre).buffer(0)
        canvas.fill(infield, chance.near(GRASS, 35))
    if chance.happens(0.5):
        scenery.surroundings(chance, canvas, track, road)
    if chance.happens(0.3):
        scenery.run_offs(chance, canvas, track, chance.pick([SAND, YELLOW]))
    _road(chance, canvas, track, road)
    if chance.happens(0.5):
        scenery.title(chance, canvas, track, BLACK)
    return canvas.finished()


def two_colour(chance: Chance, track: Layout) -> Image.Image:
    """The mask that a self-driving car project paints with a round brush."""
    road, ground = chance.pick([(BLACK, WHITE)] * 3 + [(WHITE, BLACK)] * 2 + [_two_colours(chance)])
    canvas = Canvas(track.size, ground, smooth=chance.happens(0.4))
    canvas.fill(track.road, road)
    if chance.happens(0.5):
        for at in track.gates:
            colour = chance.pick([(35, 180, 75), RED])
            scenery.gate(canvas, track, at, colour, chance.between(4, 20))
    return canvas.finished()


def transparent(chance: Chance, track: Layout) -> Image.Image:
    """A game's layer: the road, its silhouette or only its borders, over nothing."""
    canvas = Canvas(track.size, CLEAR)
    layer = chance.pick(["road", "road", "silhouette", "borders", "ground"])
    if layer == "road":
        _road(chance, canvas, track, chance.near((85, 85, 88), 35))
    elif layer == "silhouette":
        canvas.fill(track.road, chance.pick([WHITE, BLACK]))
    elif layer == "ground":
        ground = shapely.box(0, 0, *track.size).difference(track.road)
        canvas.fill(ground, chance.pick([WHITE, BLACK, GRASS]))
    else:
        colour, width = chance.pick([WHITE, BLACK, RED]), chance.between(2, 8)
        for ring in outlines(track.road):
            canvas.line(ring, colour, width)
    return canvas.finished()


def diagram(chance: Chance, track: Layout) -> Image.Image:
    """A circuit as one thick line, with numbered turns, names and sectors."""
    ink, ground = chance.pick(
        [(BLACK, WHITE), ((40, 40, 50), WHITE), (WHITE, (20, 20, 30)), (BLACK, CLEAR), (RED, WHITE)]
    )
    canvas = Canvas(track.size, ground)
    if chance.happens(0.4) and track.lap:
        scenery.pit_lane(canvas, track, chance.pick([-2, 2]), (150, 150, 150))
    canvas.fill(track.road, ink)
    if chance.happens(0.35):
        colours = [RED, (0, 175, 230), YELLOW]
        for sector, colour in zip(np.array_split(track.centre, 3), colours, strict=True):
            canvas.line(sector, colour, track.width * 0.35)
    height = min(track.size) * chance.between(0.02, 0.03)
    ringed = chance.happens(0.6)
    turns = sorted(chance.pick(track.in_view) for _ in range(chance.whole(6, 16)))
    for number, at in enumerate(turns, 1):
        side = chance.pick([-1, 1])
        place = track.beside(side, height * 1.2)[at]
        if ringed:
            canvas.disc(place, height * 0.8, ink)
        canvas.text(place, str(number), height, ground if ringed else ink)
        if chance.happens(0.3):
            name = chance.pick(["Hairpin", "Chicane", "Old Mill", "Speed trap", "North Curve"])
            canvas.line(np.array([track.centre[at], track.beside(-side, height * 2.5)[at]]), ink, 1)
            canvas.text(track.beside(-side, height * 4)[at], name, height, ink)
    across = track.normals[track.start]
    canvas.polygon(scenery.rectangle(track.centre[track.start], across, track.width * 2.5, 5), RED)
    scenery.title(chance, canvas, track, ink)
    return canvas.finished()


def line_art(chance: Chance, track: Layout) -> Image.Image:
    """Clean walls from a drawing program, on a plain, squared or hatched page."""
    canvas = Canvas(track.size, WHITE, smooth=chance.happens(0.6))
    ink = chance.pick([BLACK, BLACK, (40, 90, 200)])
    page = chance.pick(["plain", "squared", "squared", "hatched", "shaded"])
    gap, longer = chance.whole(9, 24), max(track.size)
    if page == "hatched":
        for x in range(0, 2 * longer, gap):
            canvas.line(np.array([(x, 0), (x - longer, longer)]), ink, 1)
    if page == "shaded":
        canvas.fill(shapely.box(0, 0, *track.size), chance.near((200, 215, 200), 25))
    canvas.fill(track.road, WHITE)
    if page in ("squared", "shaded"):
        ruling = chance.near((180, 190, 205), 35)
        for x in range(0, longer, gap):
            canvas.line(np.array([(x, 0), (x, longer)]), ruling, 1)
            canvas.line(np.array([(0, x), (longer, x)]), ruling, 1)
    width = chance.between(1, 5)
    for ring in outlines(track.road):
        canvas.line(ring, ink, width)
    for at in track.gates:
        scenery.gate(canvas, track, at, chance.pick([ink, RED]), chance.between(2, 8))
    return canvas.finished()


def _road(
    chance: Chance, canvas: Canvas, track: Layout, colour: Colour, roughness: float = 0
) -> None:
    if chance.happens(0.4):
        verge = shapely.buffer(track.road, track.width * chance.between(0.04, 0.25))
        canvas.fill(verge, chance.pick([SAND, WHITE, BLACK, (185, 185, 185), (230, 110, 30)]))
    if chance.happens(0.55):
        scenery.kerbs(chance, canvas, track)
    if chance.happens(0.25) and track.lap:
        scenery.pit_lane(canvas, track, chance.pick([-1, 1]), colour)
    paint = scenery.texture(chance, track.size, colour, roughness) if roughness else colour
    canvas.fill(track.road, paint)
    if roughness and chance.happens(0.4):
        worn = track.centre + track.normals * chance.wave(len(track.centre), 40)[:, None] * 3
        canvas.line(worn, tuple(int(level * 0.85) for level in colour), track.width * 0.2)
    scenery.markings(chance, canvas, track, chance.pick([WHITE, WHITE, YELLOW]))
    for at in track.gates:
        if chance.happens(0.65):
            scenery.chequers(canvas, track, at, chance.whole(2, 4), (BLACK, WHITE))
        elif chance.happens(0.6):
            scenery.gate(canvas, track, at, WHITE, track.width * 0.12)


def _two_colours(chance: Chance) -> tuple[Colour, Colour]:
    while True:
        first, second = chance.colour(), chance.colour()
        if np.abs(np.subtract(first, second)).sum() > 150:
            return first, second
