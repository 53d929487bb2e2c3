"""Scores every guess at the road against the picture, and keeps the best few that differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from PIL import Image

from maps.importers.drawing import MAX_ROADS
from maps.importers.picture.masks import Mask, Pixels
from maps.importers.picture.roads import discs, drawn, painted
from maps.importers.picture.roads.bands import Band, bands_in
from maps.importers.picture.roads.guess import SIDE, Guess, mended

HOPELESS, SURE = 0.1, 0.5
"""A reading that fits worse than the first is left out, and than the second is doubtful."""
SAME = 0.75
"""Readings that overlap more are one."""
RIVAL = 0.9
"""A quite different reading with this share of the best one's merit makes that doubtful."""


@dataclass(frozen=True, eq=False)
class Reading:
    band: Band
    marks: Mask
    """What is drawn or painted on the road."""
    fit: float
    """From 0 to 1: how much it looks like a road, and how much of the picture it explains."""
    merit: float
    """Its fit, weighed so that a road beats its own kerb, one of its lanes or one of its walls."""


def best_readings(picture: Image.Image, at: Pixels | None) -> list[Reading]:
    """The picture has twice the side that roads are looked for at.

    `at` is an x and a y on the road, as shares of the longer side.
    """
    small = picture.reduce(2, (0, 0, picture.width // 2 * 2, picture.height // 2 * 2))
    tap = None
    if at is not None:
        column, row = np.clip(at * SIDE, 0, np.subtract(small.size, 1)).astype(int).tolist()
        tap = row, column
    colours = painted.colours_of(small)
    guesses = chain(painted.guesses(small, tap), drawn.guesses(picture))
    readings = [
        _scored(band, guess, colours)
        for guess, mask in _distinct(guesses, tap)
        for band in bands_in(mask)
        if band.shape > HOPELESS
    ]
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda each: -each.merit):
        if reading.fit > HOPELESS and not any(_are_alike(reading, other) for other in kept):
            kept.append(reading)
    return kept[:MAX_ROADS]


def is_sure(readings: list[Reading]) -> bool:
    """Whether the first fits well, and has no rival in another part of the picture."""
    best, *others = readings
    return best.fit >= SURE and not any(
        other.merit > RIVAL * best.merit and discs.overlap(best.band.mask, other.band.mask) < 0.4
        for other in others
    )


def _are_alike(one: Reading, other: Reading) -> bool:
    same_kind = bool(one.band.islands) == bool(other.band.islands)
    return same_kind and discs.overlap(one.band.mask, other.band.mask) > SAME


def _distinct(
    guesses: Iterator[Guess], tap: tuple[int, int] | None
) -> Iterator[tuple[Guess, Mask]]:
    """Most guesses repeat an earlier one, and scoring is the slow part."""
    seen: list[Mask] = []
    for guess in guesses:
        sample = guess.mask[::3, ::3].copy()
        if not sample.any() or any(discs.overlap(sample, other) > 0.985 for other in seen):
            continue
        seen.append(sample)
        for mask in mended(guess.mask):
            if tap is None or discs.dilated(mask, 4)[tap]:
                yield guess, mask


def _scored(band: Band, guess: Guess, colours: Pixels) -> Reading:
    road, sides = band.mask, discs.rim(band.mask)
    framed = np.ones_like(road)
    framed[3:-3, 3:-3] = False
    walled = discs.dilated(guess.walls, 2 + (0.3 * band.radius if guess.drawn else 0))
    spans = np.ptp(band.middle, axis=0) + 2 * band.radius
    fit = band.shape * np.prod(
        [
            max(0, 1 - 2.5 * framed[sides].mean()),
            min(1, (walled | framed)[sides].mean() / 0.92) ** 2,
            min(1, np.hypot(*spans) / np.hypot(*road.shape) / 0.5),
            _explained(band, guess.walls) if guess.drawn else 1,
        ]
    )
    on_road = colours[road]
    unlike = np.zeros_like(road)
    unlike[road] = np.linalg.norm(on_road - np.median(on_road[::7], axis=0), axis=1) > 40
    plain = 1 - unlike[road].mean()
    merit = fit * road.mean() ** 0.3 * plain**0.8
    return Reading(band, guess.walls & road if guess.drawn else unlike, float(fit), float(merit))


def _explained(band: Band, ink: Mask) -> float:
    share = discs.dilated(band.mask, 4 + 0.4 * band.radius)[ink].mean()
    return float(0.6 + 0.4 * min(1, share / 0.7))
