"""Exact geometry of one area against one straight move, in whole sixteenths of a space."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd

import numpy as np

from rules.racetrack.map import Pair, Rings
from rules.values import Point

FINE = 16
BAND = 2 * FINE
SETTING_OFF, ARRIVING = Fraction(0), Fraction(1)

Edge = tuple[int, int, int, int]


def sixteenths(point: Point) -> Pair:
    return round(point[0] * FINE), round(point[1] * FINE)


def ring_edges(rings: Rings) -> list[Edge]:
    return [
        (*sixteenths(a), *sixteenths(b)) for ring in rings for a, b in pairwise((*ring, *ring[:1]))
    ]


def outline(rings: Rings) -> list[Edge]:
    """Where rings run along each other they cancel: that is neither a wall nor a hairline road."""
    ends: dict[tuple[int, int, int], set[Pair]] = {}
    for ax, ay, bx, by in ring_edges(rings):
        if steps := gcd(bx - ax, by - ay):
            dx, dy = (bx - ax) // steps, (by - ay) // steps
            dx, dy = max((dx, dy), (-dx, -dy))
            on_line = ends.setdefault((dx, dy, dx * ay - dy * ax), set())
            on_line ^= {(ax, ay), (bx, by)}
    lines = map(sorted, ends.values())
    return [(*a, *b) for line in lines for a, b in zip(line[::2], line[1::2], strict=True)]


class Area:
    """Rings filled even-odd, outline included. It never changes, so threads can share it.

    A moment of a move is the fraction of the move that has been driven.
    """

    def __init__(self, rings: Rings, trace: Callable[[Rings], list[Edge]] = outline) -> None:
        self.rings = rings
        edges = trace(rings)
        self.edges = np.array(edges, np.int64).reshape(-1, 4)
        xs, ys = (self.edges[:, axis::2].ravel().tolist() or [0] for axis in (0, 1))
        self.box: Edge = min(xs), min(ys), max(xs), max(ys)
        self._bands: dict[int, list[Edge]] = {}
        for edge in edges:
            top, bottom = sorted(edge[1::2])
            for band in range(top // BAND, bottom // BAND + 1):
                self._bands.setdefault(band, []).append(edge)

    def contains(self, point: Point) -> bool:
        return self.holds(*sixteenths(point))

    def on_outline(self, point: Point) -> bool:
        x, y = sixteenths(point)
        return any(
            (bx - ax) * (y - ay) == (by - ay) * (x - ax)
            and (x - ax) * (x - bx) + (y - ay) * (y - by) <= 0
            for ax, ay, bx, by in self._bands.get(y // BAND, ())
        )

    def holds(self, x: int, y: int, scale: int = 1) -> bool:
        """Whether the point (x / scale, y / scale), in sixteenths, is in the area."""
        if not self.box[0] * scale <= x <= self.box[2] * scale:
            return False
        inside = False
        for ax, ay, bx, by in self._bands.get(y // scale // BAND, ()):
            below_a, below_b = y - ay * scale, y - by * scale
            if below_a * below_b > 0:
                continue
            turn = (bx - ax) * below_a - (by - ay) * (x - ax * scale)
            if turn == 0 and (x - ax * scale) * (x - bx * scale) <= 0:
                return True
            if (below_a < 0) != (below_b < 0) and (turn > 0) == (by > ay):
                inside = not inside
        return inside

    def first_touch(self, origin: Pair, to: Pair, since: Fraction = SETTING_OFF) -> Fraction | None:
        """The first moment, from `since` on, at which the move is in the area."""
        if not self._is_near(origin, to):
            return None
        if self._holds_at(origin, to, since):
            return since
        return min((t for t in self._contacts(origin, to) if t > since), default=None)

    def exit(self, origin: Pair, to: Pair) -> Fraction | None:
        """The last moment before a move that begins in the area first leaves it."""
        contacts = sorted(self._contacts(origin, to))
        for contact, following in pairwise((*contacts, ARRIVING)):
            if contact != following and not self._holds_at(origin, to, (contact + following) / 2):
                return contact
        return None

    def meets(self, other: "Area") -> bool:
        """Whether the two areas share a point."""
        return (
            self._holds_a_corner_of(other)
            or other._holds_a_corner_of(self)
            or any(self._outline_meets(*edge) for edge in other.edges.tolist())
        )

    def _holds_a_corner_of(self, other: "Area") -> bool:
        corners = other.edges[:, :2]
        boxed = ((corners >= self.box[:2]) & (corners <= self.box[2:])).all(axis=1)
        return any(self.holds(x, y) for x, y in corners[boxed].tolist())

    def _outline_meets(self, px: int, py: int, qx: int, qy: int) -> bool:
        ax, ay, bx, by = (self.edges - (px, py, px, py)).T
        dx, dy = qx - px, qy - py
        side_p = ax * by - ay * bx
        side_a, side_b = dx * ay - dy * ax, dx * by - dy * bx
        straddling = (side_a * side_b <= 0) & (side_p * (side_p + side_a - side_b) <= 0)
        across = (np.minimum(ax, bx) <= max(dx, 0)) & (np.maximum(ax, bx) >= min(dx, 0))
        down = (np.minimum(ay, by) <= max(dy, 0)) & (np.maximum(ay, by) >= min(dy, 0))
        return bool((straddling & across & down).any())

    def _is_near(self, origin: Pair, to: Pair) -> bool:
        left, top, right, bottom = self.box
        (px, py), (qx, qy) = origin, to
        return (
            (px * FINE >= left or qx * FINE >= left)
            and (px * FINE <= right or qx * FINE <= right)
            and (py * FINE >= top or qy * FINE >= top)
            and (py * FINE <= bottom or qy * FINE <= bottom)
        )

    def _holds_at(self, origin: Pair, to: Pair, moment: Fraction) -> bool:
        gone, whole = moment.as_integer_ratio()
        x = origin[0] * (whole - gone) + to[0] * gone
        y = origin[1] * (whole - gone) + to[1] * gone
        return self.holds(x * FINE, y * FINE, whole)

    def _contacts(self, origin: Pair, to: Pair) -> Iterator[Fraction]:
        """The moments at which the move meets the outline or parts from it, some of them twice."""
        if origin == to:
            return
        px, py, qx, qy = origin[0] * FINE, origin[1] * FINE, to[0] * FINE, to[1] * FINE
        dx, dy = qx - px, qy - py
        left, right = min(px, qx), max(px, qx)
        top, bottom = max(min(py, qy), self.box[1]), min(max(py, qy), self.box[3])
        for band in range(top // BAND, bottom // BAND + 1):
            for ax, ay, bx, by in self._bands.get(band, ()):
                if (ax < left and bx < left) or (ax > right and bx > right):
                    continue
                side_a, side_b = dx * (ay - py) - dy * (ax - px), dx * (by - py) - dy * (bx - px)
                if side_a * side_b > 0:
                    continue
                if side_a == side_b:
                    # Along the edge. Its other end is met as part of another edge.
                    gone, whole = dx * (ax - px) + dy * (ay - py), dx * dx + dy * dy
                else:
                    gone, whole = (ax - px) * (by - ay) - (ay - py) * (bx - ax), side_b - side_a
                if 0 <= gone <= whole or whole <= gone <= 0:
                    yield Fraction(gone, whole)
