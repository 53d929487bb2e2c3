"""Finds the four corners of a sheet of paper that lies on something darker."""

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from maps.importers.drawing import SIDE, Corners
from maps.importers.picture.masks import Mask, Pixels, grown, shrunk
from maps.importers.picture.roads import discs

COARSE = 4
LEVELS = (0.85, 0.75, 0.65, 0.55, 0.45)
"""Shares of the paper's light that are tried as its edge."""
SMALLEST, FULL = 0.25, 0.965
"""The page's share of the picture, and of the four-sided figure round it."""
STEP = 1.12
"""Along nearly all of each side, the page is so many times lighter than what is beside it."""
RIM = 0.012
"""So much is left out along the edge, where the page may curl or cast a shadow."""


def page_corners(greys: Image.Image) -> Corners | None:
    """None unless all four sides can be seen."""
    light = shrunk(grown(np.asarray(greys.reduce(COARSE), float), 3), 3) + 8
    paper = np.quantile(light, 0.85)
    for level in LEVELS:
        page = ndimage.binary_fill_holes(discs.largest(discs.opened(light > level * paper, 2)))
        corners = _four_sides(page) if page.mean() > SMALLEST else None
        if corners is not None and _stands_out(corners, light):
            corners += (corners.mean(axis=0) - corners) * 2 * RIM
            corners = np.round((corners + 0.5) * SIDE / max(light.shape), 1)
            a, b, c, d = ((x, y) for x, y in np.roll(corners, -corners.sum(1).argmin(), 0).tolist())
            return a, b, c, d
    return None


def _four_sides(page: Mask) -> Pixels | None:
    """Where the hull's four longest sides meet, if the page fills that figure."""
    hull = shapely.MultiPoint(np.argwhere(discs.rim(page))[:, ::-1]).convex_hull
    points = shapely.get_coordinates(shapely.orient_polygons(hull.simplify(2.5))) @ (1, 1j)
    runs = np.diff(points)
    if len(runs) < 4:
        return None
    longest = np.sort(np.argsort(-abs(runs))[:4])
    starts, runs = points[longest], runs[longest]
    next_starts, next_runs = np.roll(starts, -1), np.roll(runs, -1)
    turns = (runs.conj() * next_runs).imag
    if (turns < 0.6 * abs(runs * next_runs)).any():
        return None
    met = starts + runs * ((next_starts - starts).conj() * next_runs).imag / turns
    corners = np.column_stack([met.real, met.imag])
    return corners if FULL < page.sum() / shapely.Polygon(corners).area < 2 - FULL else None


def _stands_out(corners: Pixels, light: Pixels) -> bool:
    starts = corners @ (1, 1j)
    runs = np.roll(starts, -1) - starts
    along = starts + runs * np.linspace(0.05, 0.95, 30)[:, None]
    inner, outer = (
        ndimage.map_coordinates(light, (at.imag, at.real), order=0, cval=np.nan)
        for side in (4j, -4j)
        for at in [along + side * runs / abs(runs)]
    )
    return bool((inner > STEP * outer).mean(axis=0).min() > 0.55)
