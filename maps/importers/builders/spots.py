"""Makes a Sprouts sheet of a drawing: its small shapes are the spots."""

from collections.abc import Mapping

import numpy as np

from maps.importers.builders.whole_lines import Pairs
from maps.importers.drawing import SIDE, Choices, Drawing, Shape, Unreadable
from phrases import phrase
from rules.values import Json

KIND = "sprouts"
FEWEST, MOST = 2, 12
SMALL = 0.4 * SIDE
SAME_SPOT = 30
"""Marks as near as this, such as the two strokes of a cross, are one spot."""
MARGIN = 200
"""Lines need room to go round the outermost spots."""


def choose(drawing: Drawing) -> Choices:
    small = {
        index: shape
        for index, shape in enumerate(drawing.shapes)
        if np.ptp(shape.points, axis=0).max() <= SMALL
    }
    return Choices(kind=KIND, shapes=tuple(_spots(small))[:MOST])


def is_doubtful(drawing: Drawing, choices: Choices) -> bool:
    """Whether the picture has other marks than those that are taken for spots."""
    return len(_spots(dict(enumerate(drawing.shapes)))) > len(choices.shapes)


def build(header: Json, shapes: Mapping[int, Shape], choices: Choices) -> Json:
    spots = np.array(list(_spots(shapes).values()))
    if not FEWEST <= len(spots) <= MOST:
        message = phrase(
            "Sprouts needs {fewest} to {most} spots, and these marks make {found}. "
            "Choose one small mark for each spot.",
            fewest=FEWEST,
            most=MOST,
            found=len(spots),
        )
        raise Unreadable("spot_count", message)
    low, high = spots.min(axis=0), spots.max(axis=0)
    placed = (spots - (low + high) / 2) * (SIDE - 2 * MARGIN) / (high - low).max() + SIDE / 2
    return {**header, "size": [SIDE, SIDE], "spots": np.rint(placed).astype(int).tolist()}


def _spots(shapes: Mapping[int, Shape]) -> dict[int, Pairs]:
    spots: dict[int, Pairs] = {}
    for index, shape in shapes.items():
        middle = (np.min(shape.points, axis=0) + np.max(shape.points, axis=0)) / 2
        if all(np.hypot(*(middle - other)) > SAME_SPOT for other in spots.values()):
            spots[index] = middle
    return spots
