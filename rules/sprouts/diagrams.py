"""Positions for the rules page and the home page, played through the referee."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import cos, pi, sin
from random import Random

from rules.sprouts.drawing import scene
from rules.sprouts.map import Sheet
from rules.sprouts.referee import resolve
from rules.sprouts.state import At, Options, apply, start
from rules.values import Json
from sheets.scene import Scene

BOLD = 2.3
"""The rules page shows a diagram about 350 pixels wide, and its pips must be countable."""


@cache
def diagrams() -> Mapping[str, Scene]:
    pair, wide = [(130, 300), (870, 300)], (1000, 600)
    return {
        "move": _played(wide, [(140, 420), (500, 150), (860, 420)], [_join(0, 1)], BOLD),
        "loop": _played(wide, [(140, 300), (400, 300), (860, 300)], [_oval()], BOLD),
        "end": _played(wide, pair, [*map(_arch, (-220, 0, 220)), _join(2, 3)], BOLD),
        "cover": _played(
            (1200, 800),
            [(230, 250), (560, 170), (960, 230), (900, 600), (560, 440), (270, 610)],
            [
                _join(0, 1),
                _join(3, 3),
                _join(1, 5),
                _join(5, 0),
                _join(2, 3),
                _join(4, 4),
                _join(2, 8),
            ],
        ),
    }


def _join(start: int, end: int) -> Json:
    return {"from": start, "to": end}


def _arch(height: float) -> Json:
    path = [(500 - 370 * cos(pi * n / 30), 300 + height * sin(pi * n / 30)) for n in range(31)]
    return {"from": 0, "to": 1, "path": path}


def _oval() -> Json:
    path = [(400 - 260 * cos(pi * n / 30), 300 + 220 * sin(pi * n / 30)) for n in range(61)]
    return {"from": 0, "to": 0, "path": path}


def _played(size: At, spots: Sequence[At], moves: Sequence[Json], boldness: float = 1) -> Scene:
    sheet = Sheet(format=1, kind="sprouts", title="Diagram", size=size, spots=tuple(spots))
    game = start(sheet, Options(), ())
    for move in moves:
        game = apply(game, resolve(game, game.ply % 2, move, Random(0)))
    drawn = scene(game, boldness)
    return replace(drawn, items=[replace(item, was=None) for item in drawn.items])
