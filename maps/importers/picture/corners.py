"""Finds the four corners of a sheet of paper that lies on a desk."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from maps.importers.drawing import SIDE, Corners
from maps.importers.picture.masks import Pixels, grown, shrunk
from maps.importers.picture.page import COARSE, paper_patches
from maps.importers.picture.roads import discs

LEVELS = (0.85, 0.7, 0.55, 0.4)
"""Shares of the paper's light that are tried as its edge."""
MOST_SIDES = 7
SMALLEST = 0.2
"""The page's share of the picture."""
STEP, SEEN = 1.07, 0.7
"""Along this share of each side, the page is so many times lighter than what is beside it."""
PLAIN = 0.88
"""So much of a page has the hue of its paper, and is not far darker."""
RIM = 0.012
"""So much is left out along the edge, where the page may curl or cast a shadow."""


def page_corners(picture: Image.Image) -> Corners | None:
    """None unless all four sides can be seen."""
    colours = np.asarray(picture.reduce(COARSE).convert("YCbCr"), float)
    light = shrunk(grown(colours[..., 0], 3), 3) + 8
    pages = [
        (seen.mean() * area**0.2, corners)
        for hull in _hulls(picture, light)
        for corners in _four_sided(hull)
        if (area := shapely.Polygon(corners).area) > SMALLEST * light.size
        and (seen := _sides_seen(corners, light)).min() > SEEN
    ]
    if not pages or not _is_paper(corners := max(pages, key=lambda page: page[0])[1], colours):
        return None
    corners += (corners.mean(axis=0) - corners) * 2 * RIM
    corners = np.round((corners + 0.5) * SIDE / max(light.shape), 1)
    a, b, c, d = ((x, y) for x, y in np.roll(corners, -corners.sum(1).argmin(), 0).tolist())
    return a, b, c, d


def _hulls(picture: Image.Image, light: Pixels) -> Iterator[BaseGeometry]:
    """Of what is evenly lit, and of what is light. A shadow may hide a corner from either."""
    even = shapely.union_all(paper_patches(picture.convert("L"))).convex_hull
    yield shapely.transform(even, lambda pairs: pairs / COARSE).buffer(3, join_style="mitre")
    for level in LEVELS:
        page = discs.largest(discs.opened(light > level * np.quantile(light, 0.85), 3))
        yield shapely.MultiPoint(np.argwhere(discs.rim(page))[:, ::-1]).convex_hull


def _four_sided(hull: BaseGeometry) -> Iterator[Pixels]:
    """The corners at which any four of the hull's longest sides meet, if none is very sharp."""
    points = shapely.get_coordinates(shapely.orient_polygons(hull.simplify(2))) @ (1, 1j)
    sides = np.diff(points)
    for four in combinations(np.sort(np.argsort(-abs(sides))[:MOST_SIDES]), 4):
        starts, runs = points[list(four)], sides[list(four)]
        next_starts, next_runs = np.roll(starts, -1), np.roll(runs, -1)
        turns = (runs.conj() * next_runs).imag
        if (turns > 0.6 * abs(runs * next_runs)).all():
            met = starts + runs * ((next_starts - starts).conj() * next_runs).imag / turns
            yield np.column_stack([met.real, met.imag])


def _sides_seen(corners: Pixels, light: Pixels) -> Pixels:
    starts = corners @ (1, 1j)
    runs = np.roll(starts, -1) - starts
    along = starts + runs * np.linspace(0.03, 0.97, 40)[:, None]
    inner, outer = (
        ndimage.map_coordinates(light, (at.imag, at.real), order=0, cval=np.nan)
        for side in (3j, -3j)
        for at in [along + side * np.exp(1j * np.angle(runs))]
    )
    seen: Pixels = (inner > STEP * outer).mean(axis=0)
    return seen


def _is_paper(corners: Pixels, colours: Pixels) -> bool:
    rows, columns = np.indices(colours.shape[:2])
    inside = colours[shapely.contains_xy(shapely.Polygon(corners), columns, rows)]
    paper = np.median(inside, axis=0)
    same_hue = np.linalg.norm(inside[:, 1:] - paper[1:], axis=1) < 14
    return bool((same_hue & (inside[:, 0] > 0.4 * paper[0])).mean() > PLAIN)
