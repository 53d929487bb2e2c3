"""Finds the lap or the sprint that runs through a mask, and scores it as a band."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from maps.importers.picture.masks import AROUND, Mask, Pixels, thinned
from maps.importers.picture.roads import discs
from maps.importers.picture.roads.guess import SHORTEST, WIDEST, half_width

MOST_ISLANDS = 6
LONG_ENOUGH = 9
"""In widths."""
BREAK = 4.5
"""Ends that face each other within so many half widths are a lap with something across it."""


@dataclass(frozen=True, eq=False)
class Band:
    mask: Mask
    middle: Pixels
    """Rows and columns along its middle. A sprint's are in order."""
    radius: float
    islands: int
    shape: float
    """From 0 to 1: how long, steady, smooth and unbranched it is."""


def bands_in(mask: Mask, may_join: bool = True) -> Iterator[Band]:
    radius = half_width(mask)
    if radius > 0.9 * WIDEST or np.count_nonzero(mask) < max(SHORTEST * 4 * radius**2, 200):
        return
    # A wide road is thinned at a fraction of the size, which is many times quicker.
    step = max(1, int(radius / 4))
    points = np.argwhere(thinned(discs.eroded(mask, step - 1)[::step, ::step]))
    if len(points) < 10:
        return
    links, depth = _links(points), discs.depths(mask, WIDEST)
    loops = _on_loops(links)
    if loops.any():
        islands = np.count_nonzero(discs.numbered(~np.pad(mask, 1))[1]) - 1
        length = csgraph.minimum_spanning_tree(links[loops][:, loops]).sum() * step
        if 0 < islands <= MOST_ISLANDS:
            yield _band(mask, depth, points[loops], step, length, int(islands))
        if loops.mean() > 0.6:
            return
    way, length = _longest_way(links)
    yield (sprint := _band(mask, depth, points[way], step, length * step, 0))
    if may_join and (joined := _with_ends_joined(sprint)) is not None:
        yield from bands_in(joined, may_join=False)


def _links(points: Pixels) -> sparse.csr_array:
    """Distances between neighbours. A diagonal counts only if there is no way by the sides."""
    numbers = np.full(points.max(axis=0) + 3, -1)
    rows, columns = (points + 1).T
    numbers[rows, columns] = np.arange(len(points))
    links = []
    for down, across in AROUND:
        there = numbers[rows + down, columns + across]
        linked = there >= 0
        if down and across:
            linked &= (numbers[rows + down, columns] < 0) & (numbers[rows, columns + across] < 0)
        here = np.flatnonzero(linked)
        links.append((np.full(len(here), np.hypot(down, across)), here, there[linked]))
    lengths, *ends = (np.concatenate(each) for each in zip(*links, strict=True))
    return sparse.csr_array((lengths, tuple(ends)), shape=(len(points),) * 2)


def _on_loops(links: sparse.csr_array) -> Mask:
    """What is left when every dead end is cut back."""
    counts, starts, others = np.diff(links.indptr).tolist(), links.indptr, links.indices.tolist()
    ends = [number for number, count in enumerate(counts) if count == 1]
    while ends:
        counts[end := ends.pop()] = 0
        for other in others[starts[end] : starts[end + 1]]:
            counts[other] -= 1
            if counts[other] == 1:
                ends.append(other)
    return np.array(counts) > 1


def _longest_way(links: sparse.csr_array) -> tuple[list[int], float]:
    end = int(np.bincount(parts := csgraph.connected_components(links)[1]).argmax())
    end = int(np.argmax(parts == end))
    for _ in range(2):
        gone, before = csgraph.dijkstra(links, indices=end, return_predecessors=True)
        end = int(np.where(np.isfinite(gone), gone, -1).argmax())
    way = [end]
    while before[way[-1]] >= 0:
        way.append(before[way[-1]])
    return way, float(gone[end])


def _band(mask: Mask, depth: Pixels, points: Pixels, step: int, length: float, holes: int) -> Band:
    """The part of the mask that lies along the points, without any side roads."""
    radii = depth[tuple(points.T * step)].astype(float)
    radius = max(float(np.median(radii)), 1)
    canvas = Image.new("1", mask.shape[::-1])
    pen, every = ImageDraw.Draw(canvas), max(1, int(radius / step / 2))
    for (y, x), here in zip(points[::every] * step, radii[::every], strict=True):
        pen.circle((x, y), 1.42 * here + 1.5, fill=1)
    road = discs.largest(mask & np.asarray(canvas))
    unsteady = np.abs(np.log((radii + 2) / (radius + 2))).mean()
    sides = 0.85 * (2 * length + (0 if holes else 7 * radius))
    scores = (
        np.exp(-((unsteady / 0.42) ** 2)),
        (np.count_nonzero(road) / np.count_nonzero(mask)) ** 1.5,
        min(1, 1.1 * sides / max(np.count_nonzero(discs.rim(road)), 1)) ** 2,
        min(1, length / (2 * radius * LONG_ENOUGH)),
        0.8 ** (holes - 1) if holes else 0.8,
    )
    return Band(road, points * step, radius, holes, float(np.prod(scores)))


def _with_ends_joined(sprint: Band) -> Mask | None:
    # At a square end the middle bends off into a corner, so it is taken from a little way in.
    way = sprint.middle @ (1j, 1)
    gone = np.append(0, np.cumsum(abs(np.diff(way))))
    reach = max(sprint.radius, 4)
    if gone[-1] < 20 * reach:
        return None
    first, second, last_but_one, last = np.interp(
        np.array([1, 3, -3, -1]) * reach % gone[-1], gone, way
    )
    gap = first - last
    turns = np.angle(np.array([second - first, last - last_but_one]) * gap.conjugate())
    if abs(gap) > (BREAK + 1) * reach or abs(turns).max() > 0.9:
        return None
    canvas = Image.fromarray(sprint.mask)
    line = [(at.real, at.imag) for at in (last, first)]
    ImageDraw.Draw(canvas).line(line, 1, round(1.9 * sprint.radius))
    joined: Mask = ndimage.binary_closing(np.asarray(canvas)) | np.asarray(canvas)
    return discs.without_small_holes(joined, 3 * reach**2)
