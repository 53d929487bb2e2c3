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
from maps.importers.picture.roads.guess import SIDE, Guess

WEIGHTS = {'unsteady': 6, 'branched': 1.8, 'ragged': 2.2, 'short': 1, 'islands': 0.3, 'open': 0.45, 'framed': 1.8, 'unwalled': 4, 'loosely walled': 0.3, 'crossed': 0.4, 'confined': 1.0, 'unexplained': 0.4, 'small': 0.5, 'thin': 0.25, 'patchy': 1.3, 'common colour': 0.5, 'straight': 0.8, 'space': 0.2, 'stroke': 0.1}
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
    faults: dict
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
    readings = [
        _scored(band, guess, colours)
        for guess in _guesses(picture, small, tap)
        for band in bands_in(guess.mask)
        if band.mask[::3, ::3].any() and sum(WEIGHTS[k] * v for k, v in band.faults.items()) < 2.8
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


def _guesses(
    picture: Image.Image, small: Image.Image, tap: tuple[int, int] | None
) -> Iterator[Guess]:
    """Most guesses repeat an earlier one, and scoring is the slow part."""
    seen = {"colour": discs.Seen(0.99), "stroke": discs.Seen(0.9), "space": discs.Seen(0.985)}
    for guess in chain(painted.guesses(small, tap), drawn.guesses(picture)):
        if seen[guess.basis].is_new(guess.mask) and (not tap or discs.dilated(guess.mask, 4)[tap]):
            yield guess


def _scored(band: Band, guess: Guess, colours: Pixels) -> Reading:
    road, sides = band.mask, discs.rim(band.mask)
    drawn = guess.basis != "colour"
    framed = np.ones_like(road)
    framed[3:-3, 3:-3] = False
    spans = np.ptp(band.middle, axis=0) + 2 * band.radius
    sample, on_sample = colours[::3, ::3], road[::3, ::3]
    colour = np.median(sample[on_sample], axis=0)
    apart = np.linalg.norm(sample - colour, axis=2)
    alike = apart <= max(np.quantile(apart[on_sample], 0.6), 10)
    near = discs.dilated(road, 4 + 0.4 * band.radius)
    faults = band.faults | {
        "framed": framed[sides].mean(),
        "unwalled": 1 - discs.dilated(guess.walls, 2 + 0.3 * band.radius * drawn)[sides].mean(),
        "loosely walled": 1 - discs.dilated(guess.walls, 2)[sides].mean(),
        "crossed": (guess.basis == "space")
        * (guess.walls & discs.eroded(road, 3)).sum()
        / (sides.sum() + 1),
        "confined": max(0, np.log(0.6 * np.hypot(*road.shape) / np.hypot(*spans))),
        "unexplained": 1 - near[guess.walls].mean() if drawn else 0,
        "small": -np.log(road.mean()),
        "thin": max(0, np.log(6 / band.radius)),
        "patchy": (apart[on_sample] > 40).mean(),
        "common colour": 0 if drawn else 1 - on_sample[alike].mean(),
        "straight": max(0, 1 - np.sqrt(np.linalg.eigvalsh(np.cov(band.middle.T))[0].clip(0)) / 25),
        "space": guess.basis == "space",
        "stroke": guess.basis == "stroke",
    }
    cost = sum(WEIGHTS[name] * fault for name, fault in faults.items())
    return Reading(
        band,
        guess.walls,
        faults,
        float(np.exp(-cost + WEIGHTS["small"] * faults["small"])),
        float(np.exp(-cost)),
    )
