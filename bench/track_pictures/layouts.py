"""The shapes of tracks: circuits, hairpins, blobs, ovals and tiled loops, whole or as sprints."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import pdist

from bench.track_pictures.chance import Chance, Floats, Size

STEP = 2
"""Pixels between the points of a line."""


@dataclass(frozen=True)
class Layout:
    size: Size
    centre: Floats
    widths: Floats
    lap: bool

    @property
    def width(self) -> float:
        return float(self.widths.mean())

    @cached_property
    def normals(self) -> Floats:
        return normals_of(self.centre)

    @cached_property
    def road(self) -> shapely.Geometry:
        return self.stretch(0, len(self.centre) + self.lap)

    def stretch(self, first: int, end: int) -> shapely.Geometry:
        """The road between two points of the centre line."""
        steps = np.append(np.arange(first, end - 1, 3), end - 1) % len(self.centre)
        left, right = self.beside(-1)[steps], self.beside(1)[steps]
        corners = np.stack([left[:-1], left[1:], right[1:], right[:-1]], axis=1)
        slabs = shapely.convex_hull(shapely.multipoints(corners))
        return shapely.union_all(slabs).buffer(0.5).simplify(0.2)

    def beside(self, side: float, extra: float = 0) -> Floats:
        """A line along the road. Sides -1 and 1 are the walls, and `extra` is pixels beyond."""
        offsets = self.widths / 2 * side + np.sign(side) * extra
        return np.asarray(self.centre + self.normals * offsets[:, None])

    @cached_property
    def start(self) -> int:
        """The point where a start line belongs: on a lap's best straight."""
        if not self.lap:
            return self.in_view[min(int(self.width / 3), len(self.in_view) // 8)]
        return int(gaussian_filter1d(np.abs(self.bends), 30, mode="wrap").argmin())

    @cached_property
    def gates(self) -> list[int]:
        """The start, and a sprint's finish."""
        finish = self.in_view[-1 - min(int(self.width / 3), len(self.in_view) // 8)]
        return [self.start] if self.lap else [self.start, finish]

    @cached_property
    def in_view(self) -> list[int]:
        inside = ((self.centre > 0) & (self.centre < self.size)).all(axis=1)
        return [int(index) for index in np.flatnonzero(inside)]

    @cached_property
    def bends(self) -> Floats:
        """The curvature at each point, whose sign is the side that the road turns to."""
        turning = np.gradient(self.normals, axis=0) / STEP
        return np.asarray(self.normals[:, 0] * turning[:, 1] - self.normals[:, 1] * turning[:, 0])


def normals_of(line: Floats) -> Floats:
    along = np.gradient(line, axis=0)
    along = along / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    return np.column_stack([-along[:, 1], along[:, 0]])


def spaced(line: Floats) -> Floats:
    """The line, with its points STEP apart."""
    lengths = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
    steps = np.linspace(0, lengths[-1], max(3, int(lengths[-1] / STEP)))
    return np.column_stack([np.interp(steps, lengths, axis) for axis in line.T])


def layout(chance: Chance, size: Size, share: float, unevenness: float, lap: bool) -> Layout:
    """A track whose road is about `share` of the shorter side wide, and never touches itself."""
    width = share * min(size)
    shape = chance.pick([_winding] * 7 + [_tour] * 3 + [_blob, _tiles] + [_oval] * lap)
    off_edge = not lap and chance.happens(0.4)
    while True:
        corners = shape(chance, min(size) / width)
        if not lap:
            corners = _opened(chance, corners)
        margin = width * 0.7 + min(size) * chance.pick([0.01, 0.03, 0.06, 0.12])
        line = (corners - corners.min(axis=0)) / np.maximum(np.ptp(corners, axis=0), 1e-6)
        line = line * (np.array(size) - 2 * margin) + margin
        if off_edge:
            line = np.vstack([_beyond(line[0], size, width), line, _beyond(line[-1], size, width)])
        line = _rounded(line, max(width, 25) * chance.between(0.55, 1.1), lap)
        swell = np.clip(chance.wave(len(line), chance.between(25, 70)), -1.5, 2)
        track = Layout(size, line, width * (1 + unevenness * swell), lap)
        if _is_clear(track):
            return track
        width *= 0.995


def _tour(chance: Chance, room: float) -> Floats:
    """A short tour of scattered corners, which has straights and hairpins."""
    tour = chance.numbers.uniform(0, 1, (chance.whole(6, int(np.clip(room * 1.6, 8, 24))), 2))
    points = tour[:, 0] + 1j * tour[:, 1]
    for _ in range(4):
        for i, j in combinations(range(len(points)), 2):
            a, b, c, d = points[[i - 1, i, j - 1, j]]
            if abs(a - c) + abs(b - d) < abs(a - b) + abs(c - d):
                points[i:j] = points[i:j][::-1].copy()
    points = np.append(points, points[0])
    return np.column_stack([points.real, points.imag])


def _blob(chance: Chance, room: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 120) + chance.between(0, 7)
    radii = 1 + sum(
        chance.between(0, 0.28) * np.sin(lobes * angles + chance.between(0, 7))
        for lobes in range(2, 4 + (room > 7) + (room > 12))
    )
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _oval(chance: Chance, room: float) -> Floats:
    rounding = chance.between(0.25, 0.49)
    straights = shapely.box(0, 0, 1.5, 1).buffer(-rounding)
    return shapely.get_coordinates(straights.buffer(rounding))


def _tiles(chance: Chance, room: float) -> Floats:
    """The outline of a patch of square tiles, as tile-set games have."""
    rows = int(np.clip(room / 2.4, 2, 5))
    cells = [(0, 0)]
    while len(cells) < rows * (rows + 1) * 0.6:
        (x, y), (dx, dy) = chance.pick(cells), chance.pick([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (x + dx, y + dy) not in cells and 0 <= x + dx <= rows and 0 <= y + dy < rows:
            cells.append((x + dx, y + dy))
    patch = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells])
    return shapely.get_coordinates(shapely.get_exterior_ring(patch)) * (chance.pick([-1, 1]), 1)


def _winding(chance: Chance, room: float) -> Floats:
    """The warped outline of a branching shape, which fills the page with hairpins."""
    rows = 2 if room < 13 or chance.happens(0.4) else 3
    columns = rows + chance.whole(0, 1)
    cells, branches = [(0, 0)], []
    while len(cells) < rows * columns - chance.whole(0, rows - 1):
        (x, y), (dx, dy) = chance.pick(cells), chance.pick([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (x + dx, y + dy) not in cells and 0 <= x + dx < columns and 0 <= y + dy < rows:
            cells.append((x + dx, y + dy))
            branches.append([(x, y), cells[-1]])
    tree = shapely.MultiLineString(branches).buffer(0.25, cap_style="square", join_style="mitre")
    line = shapely.get_coordinates(tree.exterior.segmentize(0.1))
    for _ in range(chance.pick([0, 3, 5, 7])):
        phases = line @ chance.numbers.normal(0, 1.5, 2) + chance.between(0, 7)
        line = line + np.sin(phases)[:, None] * chance.numbers.normal(0, 0.09, 2)
    return line


def _opened(chance: Chance, loop: Floats) -> Floats:
    line = spaced(loop * 300)
    line = np.roll(line, chance.whole(0, len(line)), axis=0)
    return line[: int(len(line) * chance.between(0.55, 0.85))]


def _beyond(point: Floats, size: Size, width: float) -> Floats:
    """The nearest place well off the page."""
    x, y = point
    far = 2 * width
    exits = np.array([(-far, y), (size[0] + far, y), (x, -far), (x, size[1] + far)])
    return np.asarray(exits[np.hypot(*(exits - point).T).argmin()])


def _rounded(line: Floats, reach: float, lap: bool) -> Floats:
    for _ in range(2):
        line = gaussian_filter1d(
            spaced(line), reach / STEP * 0.7, axis=0, mode="wrap" if lap else "nearest"
        )
        line = np.vstack([line, line[:1]]) if lap else line
    return spaced(line)[:-1]


def _is_clear(track: Layout) -> bool:
    """Whether stretches that are far apart along the road leave ground between them."""
    points, widths = track.centre[::4], track.widths[::4]
    first, second = np.triu_indices(len(points), 1)
    apart = second - first
    if track.lap:
        apart = np.minimum(apart, len(points) - apart)
    needed = (widths[first] + widths[second]) * 0.56 + 6
    close = (apart * 4 * STEP > needed * 1.7) & (pdist(points) < needed)
    return not close.any() and len(track.centre) * STEP > 1.5 * min(track.size)
