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


@cache
def diagrams() -> Mapping[str, Scene]:
    pair, wide = [(200, 250), (800, 250)], (1000, 500)
    return {
        "move": _played(wide, [(200, 330), (560, 140), (810, 340)], [_join(0, 1)]),
        "loop": _played(wide, [(230, 260), (470, 240), (820, 250)], [_join(0, 0, 1)]),
        "end": _played(wide, pair, [*map(_arch, (-190, 0, 190)), _join(2, 3)]),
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


def _join(start: int, end: int, *enclose: int) -> Json:
    return {"from": start, "to": end, "enclose": enclose}


def _arch(height: float) -> Json:
    path = [(500 - 300 * cos(pi * n / 30), 250 + height * sin(pi * n / 30)) for n in range(31)]
    return {"from": 0, "to": 1, "path": path}


def _played(size: At, spots: Sequence[At], moves: Sequence[Json]) -> Scene:
    sheet = Sheet(format=1, kind="sprouts", title="Diagram", size=size, spots=tuple(spots))
    game = start(sheet, Options(), ())
    for move in moves:
        game = apply(game, resolve(game, game.ply % 2, move, Random(0)))
    drawn = scene(game)
    return replace(drawn, items=[replace(item, was=None) for item in drawn.items])
