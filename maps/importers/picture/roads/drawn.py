"""Guesses that the road is the space between strokes, or else a stroke itself."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage

from maps.importers.picture.masks import Mask, Pixels
from maps.importers.picture.roads import discs
from maps.importers.picture.roads.guess import SIDE, WIDEST, Guess
from maps.importers.picture.roads.ink import ink_masks

SCALES = ((1, WIDEST), (3, 13), (5, 21), (8, 33), (13, 52))
"""Half of the widest gap in a wall, and half of the widest road, that are tried together."""
MOST_SEEDS = 2
DOODLE = SIDE / 14
"""A mark that is smaller than this may be a dash of a wall, or something drawn on the road."""


def guesses(picture: Image.Image) -> Iterator[Guess]:
    for ink in ink_masks(picture):
        strokes = _without_doodles(ink)
        yield Guess(discs.largest(discs.closed(strokes, 2)), ink, drawn=True)
        for walls in [ink, strokes] if 0.3 < discs.overlap(ink, strokes) < 0.98 else [ink]:
            room = ndimage.distance_transform_edt(~walls)
            for gap, widest in SCALES:
                for space in _spaces(room, gap, widest):
                    yield Guess(space & ~walls, walls, drawn=True)


def _without_doodles(ink: Mask) -> Mask:
    numbers, _ = discs.numbered(ink, corners=True)
    spans = [max(side.stop - side.start for side in box) for box in ndimage.find_objects(numbers)]
    strokes: Mask = (np.array([0, *spans]) > DOODLE)[numbers]
    return strokes


def _spaces(room: Pixels, gap: int, widest: int) -> Iterator[Mask]:
    """The longest spaces that are neither a gap nor open ground, each with those that go on."""
    numbers, sizes = discs.numbered((room > gap) & ~discs.dilated(room > widest, widest))
    if not sizes.any():
        return
    mean_room = np.bincount(numbers.ravel(), room.ravel()) / np.maximum(sizes, 1)
    radii = np.maximum(2 * mean_room - gap, gap + 1)
    lengths = sizes / (2 * (radii - gap) + 1)
    framed = np.concatenate([numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]])
    lengths[np.bincount(framed, minlength=len(sizes)) > 6 * radii] = 0
    used = np.zeros(len(sizes), bool)
    for seed in np.argsort(-lengths * np.sqrt(radii))[:MOST_SEEDS]:
        if lengths[seed] > max(SIDE / 5, 4 * radii[seed]) and not used[seed]:
            alike = (abs(np.log(radii / radii[seed])) < 0.55) & (lengths > radii[seed] / 2)
            chosen = _with_next_stretches(
                numbers, seed, alike, gap + 0.6 * radii[seed], radii[seed]
            )
            used |= chosen
            yield discs.dilated(chosen[numbers], gap + 1)


def _with_next_stretches(
    numbers: Pixels, seed: int, alike: Mask, reach: float, radius: float
) -> Mask:
    """Lines across a road cut it into spaces that meet end to end, and not side by side."""
    chosen = np.arange(len(alike)) == seed
    for _ in range(8):
        if not (alike & ~chosen).any():
            break
        near = discs.dilated(chosen[numbers], 2 * reach)
        contact = np.bincount(numbers[near], minlength=len(alike))
        onward = alike & ~chosen & (contact > 0) & (contact < 6 * radius**2)
        if not onward.any():
            break
        chosen |= onward
    return chosen
