"""Invents a circuit from a seed: a road along a rounded tour of scattered corners."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import tau
from random import Random

import numpy as np
import shapely

from rules.interface import IllegalSetup
from rules.racetrack.building.centre_line import Centre, Points, pairs_of, points_of
from rules.racetrack.building.checks import check_map
from rules.racetrack.building.road_from_centre_line import track_along
from rules.racetrack.building.road_polygons import rings_of
from rules.racetrack.building.spreading import spread
from rules.racetrack.map import Track
from rules.values import Json, Point

SIZES = ((48, 34), (54, 38), (60, 40), (60, 44), (66, 44))
FIRST_WORDS = (
    *("Amber", "Blotting", "Bramble", "Chalk", "Compass", "Copper", "Crayon", "Doodle"),
    *("Foolscap", "Graphite", "Heron", "Inkwell", "Juniper", "Kestrel", "Margin", "Otter"),
    *("Paperclip", "Quill", "Saffron", "Satchel", "Sharpener", "Stencil", "Thistle", "Vellum"),
)
RING_WORDS = ("Bends", "Circuit", "Downs", "Hill", "Loop", "Park", "Raceway", "Ring", "Valley")
EIGHT_WORDS = ("Bow", "Crossing", "Eight", "Knot", "Twist")
LEAST_TURNING = 1.9
"""How much a circuit must bend, in whole turns, left and right together. An oval has one."""


def generate_map(seed: int, sizes: Sequence[Point] = SIZES) -> Track:
    dice = Random(f"racetrack {seed}")
    crossings = int(dice.random() < 0.2)
    title = f"{dice.choice(FIRST_WORDS)} {dice.choice(EIGHT_WORDS if crossings else RING_WORDS)}"
    while True:
        try:
            fields = _attempt(dice, crossings, sizes)
        except IllegalSetup:
            continue
        if fields:
            header = {"format": 1, "kind": "racetrack", "title": title}
            track = Track.model_validate(header | fields)
            if not check_map(track):
                return track


def _attempt(dice: Random, crossings: int, sizes: Sequence[Point]) -> Json | None:
    size, width = dice.choice(sizes), dice.choice((4, 4, 4.5, 5))
    corners = _tour(_scatter(dice, size, width))
    if crossings:
        half = len(corners) // 2
        corners = np.roll(corners, dice.randrange(half))
        corners = np.concatenate([corners[:half], corners[half:][::-1]])
    line = Centre(corners[:: dice.choice((1, -1))], closed=True).spaced(1)
    line = _stretched(line.through(line.blur(line.points, dice.uniform(2.2, 3.6))), size, width)
    line = spread(line, width + 0.5, size).spaced(1)
    line = line.through(line.blur(line.points, 1.2))
    turning = np.abs(_turns(line)).sum() / tau
    if len(line.crossings()) != crossings or turning < LEAST_TURNING:
        return None
    track = {"size": size, **track_along(line, width, size, start_anywhere=True)}
    if len(track["road"]) != 2 + crossings:
        return None
    return track | dict(_hazards(dice, line, width, track))


def _scatter(dice: Random, size: Point, width: float) -> Points:
    """Random corners near a coarse lattice. Those on it give straights, and loose ones curves."""
    across, down = (int(side / (2.2 * width)) + 1 for side in size)
    cells = [complex(x, y) for x in range(across) for y in range(down)]
    looseness = dice.choice((0, 0.15, 0.3))
    chosen = dice.sample(cells, round(len(cells) * dice.uniform(0.4, 0.65)))
    shaken = [at + looseness * complex(dice.uniform(-1, 1), dice.uniform(-1, 1)) for at in chosen]
    return np.array([at * 2.2 * width for at in shaken])


def _tour(corners: Points) -> Points:
    """The corners in an order without crossings, by reversing stretches while that shortens it."""
    tour, improved = corners.tolist(), True
    while improved:
        improved = False
        for i, j in combinations(range(len(tour)), 2):
            a, b, c, d = tour[i - 1], tour[i], tour[j - 1], tour[j]
            if abs(a - c) + abs(b - d) < abs(a - b) + abs(c - d) - 1e-9:
                tour[i:j], improved = tour[i:j][::-1], True
    return np.array(tour)


def _stretched(line: Centre, size: Point, width: float) -> Centre:
    pairs, edge = pairs_of(line.points), width / 2 + 2
    shares = (pairs - pairs.min(axis=0)) / np.maximum(np.ptp(pairs, axis=0), 1)
    return line.through(points_of(edge + shares * (np.array(size) - 2 * edge)))


def _turns(line: Centre) -> np.ndarray:
    steps = np.diff(line.walk)
    return np.angle(steps / np.roll(steps, 1))


def _hazards(dice: Random, line: Centre, width: float, track: Json) -> Iterator[tuple[str, object]]:
    """Perhaps oil and turbo, each on one side of the road so that there is a way past it."""
    taken = [*points_of(track["starts"]), *line.at(line.crossings().ravel())]
    taken += [complex(*rings[0][0]) for rings in track["checkpoints"]]
    turns = _turns(line)
    bends = line.blur(np.abs(turns).astype(complex), 4).real
    headings = line.heading(line.gone[:-1], 2)

    def free(order: np.ndarray) -> int | None:
        clear = np.abs(line.points[:, None] - np.array(taken)).min(axis=1) > 10
        return next((int(place) for place in order if clear[place]), None)

    if dice.random() < 0.35 and (place := free(np.argsort(-bends))) is not None:
        places = line.gone[place] + np.linspace(-2, 2, 7)
        outside = -1j * np.sign(turns[place]) * line.heading(places) * (width / 2 - 1.1)
        puddle = shapely.LineString(pairs_of(line.at(places) + outside)).buffer(0.9, quad_segs=4)
        taken.append(line.points[place])
        yield "oil", rings_of(puddle)
    askew = np.abs(np.angle(headings**8)) / 8
    if dice.random() < 0.35 and (place := free(np.argsort(bends + askew / 4))) is not None:
        forward = headings[place]
        middle = line.points[place] + forward * dice.choice((1j, -1j)) * (width / 2 - 1.1)
        pad = middle + forward * np.array([-1.5 - 0.9j, 1.5 - 0.9j, 1.5 + 0.9j, -1.5 + 0.9j])
        boost = [round(forward.real), round(forward.imag)]
        yield "boosts", [{"area": rings_of(shapely.Polygon(pairs_of(pad))), "push": boost}]
