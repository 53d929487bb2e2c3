"""Fits a track's finish, checkpoints and starts to walls that have moved. Each keeps its place."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from rules.racetrack.building.centre_line import points_of
from rules.racetrack.building.patches import tidy_rings
from rules.racetrack.building.road_polygons import Gate, Pairs, Road, filled, rounded, shapely_point
from rules.racetrack.map import Rings
from rules.values import Point

OVERSHOOT = 0.25
"""How far a checkpoint runs on past a wall."""
START_REACH = 12
"""How far a start may be moved, in spaces."""


@dataclass(frozen=True)
class Refit:
    old: Road
    new: Road
    shift: float
    """How far a wall has moved at most."""

    def finish_line(self, line: tuple[Point, Point]) -> Pairs:
        gate = self._across(Gate(*points_of(line).tolist()))
        if gate is None:
            return [list(end) for end in line]
        sealed = self.new.sealed(gate)
        return rounded(np.array([sealed.left, sealed.right]))

    def area(self, rings: Rings) -> list[Pairs]:
        """A checkpoint or a sprint's finish, which reaches the walls that it reached before."""
        if band := self._band(rings):
            return [band]
        area = filled(rings)
        if area.intersects(self.old.area) and not area.intersects(self.new.area):
            return tidy_rings(area.buffer(self.shift + OVERSHOOT, quad_segs=4))
        at_walls = area.intersection(self.old.area.boundary)
        gained = self.new.area.difference(self.old.area.buffer(0.1))
        beside = at_walls.buffer(self.shift + OVERSHOOT, quad_segs=4).intersection(gained)
        if beside.area < OVERSHOOT:
            return [[list(point) for point in ring] for ring in rings]
        return tidy_rings(area.union(beside.buffer(OVERSHOOT, quad_segs=2)).simplify(0.05))

    def starts(self, starts: Sequence[Point], line: tuple[Point, Point] | None) -> Pairs:
        """A start that has lost its road takes the nearest free point on its side of the line."""
        places: list[complex] = points_of(starts).tolist()
        gate = Gate(*points_of(line).tolist()) if line and line[0] != line[1] else None
        steps = np.arange(-START_REACH, START_REACH + 1)
        nearby = (steps + 1j * steps[:, None]).ravel()
        nearby = nearby[np.argsort(np.abs(nearby), kind="stable")]
        for number, at in enumerate(places):
            if self.new.holds(at) or not shapely.intersects_xy(self.old.area, at.real, at.imag):
                continue
            free = (
                each
                for each in (at + nearby).tolist()
                if self.new.holds(each)
                and each not in places
                and (gate is None or _is_behind(gate, each) == _is_behind(gate, at))
            )
            places[number] = next(free, at)
        return rounded(np.array(places, dtype=complex))

    def _band(self, rings: Rings) -> Pairs | None:
        """A rectangle that lay from wall to wall, at its new length. None for any other shape."""
        if [len(ring) for ring in rings] != [4]:
            return None
        for turn in (0, 1):
            a, b, c, d = np.roll(points_of(rings[0]), turn).tolist()
            axis = Gate((a + b) / 2, (c + d) / 2)
            if abs(a - b + c - d) < OVERSHOOT and (gate := self._across(axis)):
                out, half = 1j * gate.forward * OVERSHOOT, (a - b + d - c) / 4
                left, right = gate.left - out, gate.right + out
                corners = np.array([left + half, left - half, right - half, right + half])
                return rounded(np.roll(corners, -turn))
        return None

    def _across(self, line: Gate) -> Gate | None:
        """A line that crossed the old road from wall to wall, as it crosses the new one."""
        if not line.width or self.old.holds(line.left) or self.old.holds(line.right):
            return None
        parts = shapely.get_parts(self.old.area.intersection(line.line))
        middles = points_of(shapely.get_coordinates(shapely.centroid(parts))).tolist()
        middles = sorted(filter(self.new.holds, middles), key=lambda at: abs(at - line.left))
        if not middles:
            return None
        first, last = (self.new.gate(at, line.forward) for at in (middles[0], middles[-1]))
        left = self._moved_end(self.old.gate(middles[0], line.forward).left, first.left)
        right = self._moved_end(self.old.gate(middles[-1], line.forward).right, last.right)
        return Gate(left, right)

    def _moved_end(self, old: complex, straight_on: complex) -> complex:
        """Where a line now meets the wall. At the tip of a hairpin it turns, or it would run by."""
        if abs(straight_on - old) <= 2 * self.shift + OVERSHOOT:
            return straight_on
        way = shapely.shortest_line(self.new.area.boundary, shapely_point(old))
        nearest = complex(*way.coords[0])
        return nearest + OVERSHOOT * (nearest - old) / (way.length or 1)


def _is_behind(gate: Gate, at: complex) -> bool:
    return ((at - gate.middle) / gate.forward).real <= 0
