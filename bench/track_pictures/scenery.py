"""What is painted on a road and around it."""

import numpy as np
import shapely
from PIL import Image

from bench.track_pictures.canvas import Canvas, image_of, outlines
from bench.track_pictures.chance import Chance, Colour, Floats, Size
from bench.track_pictures.layouts import STEP, Layout

WHITE, BLACK, RED, YELLOW = (255, 255, 255), (0, 0, 0), (215, 35, 35), (245, 210, 40)
TITLES = ["GRAND PRIX", "Lap 1/3", "Level 4", "Pine Valley Raceway", "Time 0:42.18", "My track"]


def texture(chance: Chance, size: Size, colour: Colour, roughness: float) -> Image.Image:
    """A surface with grain and patches, such as grass, sand or asphalt."""
    grain = chance.clouds(size, chance.between(1, 4)) + 0.6 * chance.clouds(size, 12)
    patches = chance.clouds(size, chance.between(50, 200)) * chance.between(0, 1.2)
    tint = chance.clouds(size, 90)[..., None] * (0.5, 0.1, -0.2)
    return image_of(np.array(colour) * (1 + roughness * ((grain + patches)[..., None] + tint)))


def blob(chance: Chance, middle: Floats, radius: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    radii = radius * (1 + 0.2 * np.clip(chance.wave(60, 4), -2, 2))
    return np.asarray(middle + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]))


def rectangle(middle: Floats, across: Floats, width: float, length: float) -> Floats:
    along = np.array([across[1], -across[0]])
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return np.array([middle + across * x * width / 2 + along * y * length / 2 for x, y in corners])


def free_places(chance: Chance, track: Layout, room: float, tries: int) -> list[Floats]:
    """Those of so many random places that are at least `room` from the road."""
    places = chance.numbers.uniform(0.03, 0.97, (tries, 2)) * track.size
    return list(places[shapely.distance(track.road, shapely.points(places)) > room])


def run_offs(chance: Chance, canvas: Canvas, track: Layout, colour: Colour) -> None:
    """Patches of gravel or sand against the road."""
    patches = []
    for _ in range(chance.whole(3, 7)):
        edge = track.beside(chance.pick([-1, 1]))[chance.pick(track.in_view) :]
        edge = edge[: chance.whole(40, 160)]
        swell = np.sin(np.linspace(0.1, 3, len(edge))) * track.width * chance.between(0.3, 0.9)
        patches += list(shapely.buffer(shapely.points(edge[::3]), swell[::3]))
    canvas.fill(shapely.union_all(patches), colour)


def kerbs(chance: Chance, canvas: Canvas, track: Layout) -> None:
    """Striped kerbs just outside the road, all the way round or only in the bends."""
    width = max(3, track.width * chance.between(0.06, 0.14))
    stripe = max(2, int(width * chance.between(0.5, 1.2)))
    colours = chance.pick([(RED, WHITE)] * 4 + [(YELLOW, BLACK), ((30, 70, 200), WHITE)])
    least = 0 if chance.happens(0.45) else np.quantile(np.abs(track.bends), 0.65)
    for side in (-1, 1):
        inner, outer = track.beside(side * 0.9), track.beside(side, width)
        for number, first in enumerate(range(0, len(inner) - 2, stripe)):
            if abs(track.bends[first]) >= least:
                part = slice(first, first + stripe + 1)
                canvas.polygon(np.vstack([inner[part], outer[part][::-1]]), colours[number % 2])


def pit_lane(canvas: Canvas, track: Layout, side: int, colour: Colour) -> None:
    count = min(len(track.centre) // 7, int(track.width * 4))
    steps = (np.arange(count) + track.start - count // 2) % len(track.centre)
    away = np.minimum(1, 1.6 * np.sin(np.linspace(0, np.pi, count))) * track.width * side
    lane = track.centre[steps] + track.normals[steps] * away[:, None]
    canvas.line(lane, colour, track.width * 0.4)


def markings(chance: Chance, canvas: Canvas, track: Layout, colour: Colour) -> None:
    """Edge lines, and dashes down the middle or between three lanes."""
    width = max(1.2, track.width * chance.between(0.02, 0.06))
    if chance.happens(0.45):
        for side in (-1, 1):
            canvas.line(track.beside(side * 0.9), colour, width)
    if chance.happens(0.6):
        dash = max(3, int(track.width * chance.between(0.2, 0.6) / STEP))
        gap = 0 if chance.happens(0.1) else dash
        for lane in chance.pick([[0.0]] * 4 + [[-0.33, 0.33]]):
            canvas.dashes(track.beside(lane), colour, width, dash, gap)


def chequers(
    canvas: Canvas, track: Layout, at: int, rows: int, colours: tuple[Colour, Colour]
) -> None:
    across, side = track.normals[at], track.widths[at] / 8
    along = np.array([across[1], -across[0]])
    for row, column in np.ndindex(rows, 8):
        middle = track.centre[at] + side * (across * (column - 3.5) + along * row)
        canvas.polygon(rectangle(middle, across, side, side), colours[(row + column) % 2])


def gate(canvas: Canvas, track: Layout, at: int, colour: Colour, thickness: float) -> None:
    corners = rectangle(track.centre[at], track.normals[at], track.widths[at], thickness)
    canvas.polygon(corners, colour)


def cars(chance: Chance, canvas: Canvas, track: Layout) -> None:
    for _ in range(chance.whole(1, 5)):
        at = chance.pick(track.in_view)
        middle, width = track.beside(chance.between(-0.5, 0.5))[at], track.width * 0.2
        canvas.polygon(rectangle(middle, track.normals[at], width, width * 2), chance.colour())
        canvas.polygon(rectangle(middle, track.normals[at], width * 0.8, width / 2), BLACK)


def surroundings(chance: Chance, canvas: Canvas, track: Layout, paving: Colour) -> None:
    """Lakes, buildings, trees and a barrier of tyres, clear of the road."""
    unit = min(track.size) / 100
    if chance.happens(0.45):
        radius = unit * chance.between(6, 13)
        for place in free_places(chance, track, radius * 1.4, 20)[:2]:
            shore = blob(chance, place, radius)
            canvas.polygon(shore, (215, 200, 150))
            canvas.polygon(place + (shore - place) * 0.9, chance.near((70, 150, 215), 25))
    for place in free_places(chance, track, unit * 9, chance.pick([0, 8, 20])):
        across = np.array(chance.pick([(1, 0), (0, 1), (0.8, 0.6)]))
        corners = rectangle(
            place, across, unit * chance.between(4, 7), unit * chance.between(6, 15)
        )
        canvas.polygon(corners + unit * 0.7, (35, 45, 35))
        canvas.polygon(corners, chance.pick([paving, (170, 70, 50), (200, 200, 205)]))
        canvas.line((corners[:2] + corners[:1:-1])[::-1].reshape(2, 2) / 2, (90, 80, 80), 1.5)
    leaves, radius = chance.near((35, 100, 40), 20), unit * chance.between(1.5, 4)
    for place in free_places(chance, track, radius * 1.5, chance.pick([0, 30, 90, 300])):
        canvas.disc(place + radius * 0.3, radius, (25, 55, 30))
        canvas.polygon(blob(chance, place, radius), chance.near(leaves))
        canvas.disc(place - radius * 0.25, radius * 0.45, chance.near((80, 150, 65)))
    if chance.happens(0.2):
        for ring in outlines(shapely.buffer(track.road, track.width * 0.45)):
            canvas.line(ring, chance.pick([(30, 30, 30), (205, 205, 210)]), unit * 0.7)


def title(chance: Chance, canvas: Canvas, track: Layout, colour: Colour) -> None:
    height = min(track.size) * chance.between(0.03, 0.07)
    for place in free_places(chance, track, height * 2.5, 30)[:1]:
        canvas.text(place, chance.pick(TITLES), height, colour)
