"""Scripted races, played through the referee, for the rules page and the home page."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise, zip_longest
from math import cos, pi, sin
from random import Random

from rules.racetrack.drawing import scene
from rules.racetrack.map import Track
from rules.racetrack.referee import resolve, start
from rules.racetrack.state import Options, Race, apply
from rules.racetrack.wording import prompt
from sheets.scene import Item, Mark, Path, Point, Scene, Style

MARKERS = ("circle", "square", "triangle")
KEYPAD = {str(key + 1): (key % 3 - 1, 1 - key // 3) for key in range(9)}
"""A script gives each move as its key on a number pad, with the principal point on 5."""

HEADING = Style("heading", stroke="seat", width=0.08, dash=(0.24, 0.2))
SAFE = Style("safe-choice", stroke="seat", width=0.08, fill="paper")
UNSAFE = Style("crashing-choice", fill="warning")


@cache
def diagrams() -> Mapping[str, Scene]:
    bend = [
        [
            (0.5, 4.5),
            (9, 4.5),
            (11.5, 2),
            (11.5, 0.5),
            (17.5, 0.5),
            (17.5, 4),
            (13, 8.5),
            (0.5, 8.5),
        ]
    ]
    corner = _track(road=bend, starts=[(2, 7)], finish={"area": _box(11.5, 0.5, 17.5, 1.5)})
    oil = _track(oil=[_oval(8, 4.5, 2.6, 2.2)], starts=[(2, 3)])
    turbo = _track(boosts=[{"area": _box(4.5, 1.5, 7.5, 7.5), "push": (2, 0)}], starts=[(2, 2)])
    loop = _track(
        road=[_oval(9, 4.5, 8.6, 4.25), _oval(9, 4.5, 4.6, 0.9)],
        starts=[(7, 7)],
        finish={"line": [(7, 5), (7, 8.75)]},
        checkpoints=[_box(13, 3.75, 18, 5.25), _box(0, 3.75, 5, 5.25)],
    )
    sprint = _track(starts=[(2, 3), (2, 6)], finish={"area": _box(14, 0.5, 17.5, 8.5)})
    return {
        "moving": _with_choices(_race(_track(starts=[(2, 7)]), "696")),
        "four-way": _with_choices(_race(_track(starts=[(2, 7)]), "6686", steering=4)),
        "walls": _with_choices(_race(corner, "6665")),
        "restart": _still(_race(corner, "66666")),
        "collision": _still(_race(_track(starts=[(2, 2), (2, 6)]), "6635", "6695")),
        "oil": _with_choices(_race(oil, "666")),
        "turbo": _with_choices(_race(turbo, "66")),
        "checkpoints": _still(_race(loop, "66674714")),
        "sprint": _still(_race(sprint, "66665", "66666", finish="all")),
        "cover": _still(
            _race(_cover_track(), "66595771114763", "36979174811516", "93641868777235")
        ),
    }


def _race(track: Track, *scripts: str, **options: object) -> Race:
    race = start(track, Options.model_validate(options), MARKERS[: len(scripts)])
    for keys in zip_longest(*scripts):
        for seat, key in enumerate(keys):
            if key:
                (x, y), (dx, dy) = prompt(race, seat)["principal"], KEYPAD[key]
                race = apply(race, resolve(race, seat, {"to": [x + dx, y + dy]}, Random(0)))
    return race


def _still(race: Race, *extras: Item) -> Scene:
    drawn = scene(race)
    return replace(drawn, items=[*drawn.items, *extras], focus=None)


def _with_choices(race: Race) -> Scene:
    offer = prompt(race, 0)
    marks = [
        Mark(UNSAFE, "x", choice["to"], 0.3)
        if choice["outcome"] == "crash"
        else Mark(SAFE, "circle", choice["to"], 0.26, seat=0)
        for choice in offer["choices"]
    ]
    return _still(race, Path(HEADING, [(offer["from"], offer["principal"])], seat=0), *marks)


def _track(**fields: object) -> Track:
    """By default, a straight whose finish is out of the way."""
    plain = {
        "format": 1,
        "kind": "racetrack",
        "title": "Diagram",
        "size": (18, 9),
        "road": _box(0.5, 0.5, 17.5, 8.5),
        "starts": [(2, 4)],
        "finish": {"area": _box(16.5, 0.5, 17.5, 8.5)},
    }
    return Track.model_validate(plain | fields)


def _cover_track() -> Track:
    """A bean, as the outlines of a closed curve moved to either side."""
    turns = [n * pi / 40 for n in range(81)]
    middle = [
        complex(15 + 11.7 * cos(t), 9.2 + 6.7 * sin(t) - 1.5 * cos(2 * t) + 0.6 * sin(3 * t))
        for t in turns
    ]

    def wall(offset: float) -> list[Point]:
        points = [(a + b) / 2 + offset * 1j * (b - a) / abs(b - a) for a, b in pairwise(middle)]
        return [(point.real, point.imag) for point in points]

    return _track(
        size=(30, 20),
        road=[wall(-2.4), wall(2.4)],
        starts=[(11, 15), (11, 16), (11, 17)],
        finish={"line": [(11, 13.75), (11, 18.875)]},
        oil=[_oval(4.3, 7.5, 1.1, 1.7)],
        boosts=[{"area": _box(13.5, 2.75, 16.5, 5.75), "push": (-1, 0)}],
    )


def _box(left: float, top: float, right: float, bottom: float) -> list[list[Point]]:
    return [[(left, top), (right, top), (right, bottom), (left, bottom)]]


def _oval(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x + across * cos(n * pi / 24), y + down * sin(n * pi / 24)) for n in range(48)]
