"""Turns a reading's pixels into the lines of a road, and finds its start line."""

import numpy as np
import shapely
from scipy import ndimage

from maps.importers.drawing import SIDE, Road, Shape
from maps.importers.picture.masks import Mask, Pixels, grown, thinned
from maps.importers.picture.roads import discs
from maps.importers.picture.roads.bands import Band
from maps.importers.picture.roads.ranking import Reading
from maps.importers.picture.tracing import trace

THINNEST = 0.021
"""A road that is narrower than this share of its span is too narrow for cars on any sheet."""
MOST_CROSSINGS = 6
"""More lines across a road are the paper's ruling, or paving."""


def road_of(reading: Reading, doubtful: bool) -> Road:
    band = reading.band
    scale = SIDE / max(band.mask.shape)
    thin = 2 * band.radius < THINNEST * np.ptp(band.middle, axis=0).max()
    lines = (_centre(band) if thin else None) or _walls(band)
    start = _start(band, reading.marks)
    return Road(
        shapes=tuple(_shape(line, scale) for line in lines),
        reading="centre" if thin else "walls",
        start=None if start is None else tuple(np.round(start[::-1] * scale, 1).tolist()),
        doubtful=doubtful,
    )


def _shape(line: shapely.LineString, scale: float) -> Shape:
    points = np.round(shapely.get_coordinates(line.simplify(0.6)) * scale, 1).clip(0, SIDE)
    return Shape(points=points[: -1 if line.is_closed else None].tolist(), closed=line.is_closed)


def _centre(band: Band) -> list[shapely.LineString]:
    if not band.islands:
        return [shapely.LineString(ndimage.gaussian_filter1d(band.middle[:, ::-1] + 0.5, 2, 0))]
    return sorted(trace(thinned(band.mask)), key=lambda line: -line.length)[:8]


def _walls(band: Band) -> list[shapely.LineString]:
    """The outlines of the mask, smoothed at twice its size."""
    doubled = band.mask.repeat(2, 0).repeat(2, 1).astype(np.float32)
    # Blurring takes out the bays between a wall's dashes, and must not join two stretches.
    smooth = ndimage.gaussian_filter(doubled, max(2, 0.3 * band.radius)) > 0.45
    smooth &= doubled.astype(bool) | ~_between_stretches(band).repeat(2, 0).repeat(2, 1)
    rows, columns = np.nonzero(np.diff(smooth, prepend=False, append=False))
    runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1)
    area = max(shapely.get_parts(shapely.union_all(runs)), key=lambda part: part.area)
    return list(shapely.get_rings(shapely.transform(area, lambda pairs: pairs / 2)))


def _between_stretches(band: Band) -> Mask:
    whole = discs.closed(band.mask, 0.3 * band.radius)
    between: Mask = ~band.mask & discs.eroded(whole, 0.3 * band.radius)
    return discs.dilated(between, 0.3 * band.radius)


def _start(band: Band, marks: Mask) -> Pixels | None:
    """The middle of the boldest mark across a lap, or of one near an end of a sprint."""
    depth, nearest = ndimage.distance_transform_edt(band.mask, return_indices=True)
    ridge = depth > np.maximum(grown(depth, 3) - 1.2, max(3, band.radius / 2))
    points = np.argwhere(ridge)
    to_wall = nearest[:, *points.T].T - points
    across = points + to_wall * np.linspace(-0.7, 0.7, 9)[:, None, None]
    marks = discs.closed(marks & discs.eroded(band.mask, 2), 0.2 * band.radius)
    hits = ndimage.map_coordinates(discs.dilated(marks, 2), across.transpose(2, 0, 1), order=0)
    crossed = np.zeros_like(marks)
    crossed[tuple(points[hits.mean(axis=0) > 0.85].T)] = True
    numbers, sizes = discs.numbered(discs.dilated(crossed, band.radius / 2))
    if not 1 < len(sizes) <= MOST_CROSSINGS + 1:
        return None
    each = range(1, len(sizes))
    middles = np.array(ndimage.center_of_mass(crossed, numbers, each))
    if band.islands:
        boldest: Pixels = middles[ndimage.sum_labels(marks, numbers, each).argmax()]
        return boldest
    from_ends = np.linalg.norm(middles[:, None] - band.middle[[0, -1]], axis=2).min(axis=1)
    return middles[from_ends.argmin()] if from_ends.min() < 6 * band.radius else None
