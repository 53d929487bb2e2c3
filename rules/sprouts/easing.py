"""Eases a drawing apart where it is tight, and a routed line into a curve. Topology is kept."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from rules.sprouts.curves import (
    Numbers,
    Points,
    cross,
    divided,
    evenly,
    pairs_of,
    points_of,
    shape_of,
    smoothed,
)
from rules.sprouts.figure import Figure
from rules.sprouts.mesh import Mesh, Pairs
from rules.sprouts.survey import Survey, is_redrawing, survey

SPACING = 0.022
LIVE_GAP, DEAD_GAP, SPOT_GAP, EDGE_GAP = 0.052, 0.034, 0.075, 0.045
"""The room wanted in a region with a move left, in one without, round a live spot, at the edge."""
NEW_LINE_GAP = 0.12
OPENNESS = 0.72
"""Points on lines that meet want this share of their walking distance, which opens out angles."""
TIGHT = 0.75
"""With less than this share of the room that it wants, a place needs easing."""
WARMTH = 0.16
"""How far from a tight place things move."""
ROUNDS, GRACE_ROUNDS, STEPS = 14, 6, 10
PUSH, STIFFNESS, MOMENTUM = 0.06, 0.11, 0.75
SLACK, TAUT = 0.02, 0.22
UNMOVED = 0.002
SMOOTHNESS = 0.0004


@dataclass(frozen=True)
class Feel:
    reach: float
    margin: float
    tension: float


GRACE = Feel(NEW_LINE_GAP, 1.5 * EDGE_GAP, 0.2)


def ease(figure: Figure) -> Figure:
    """Whatever did not need to move keeps its very points."""
    areas, unit = survey(figure), figure.unit
    gaps = np.full(2 * len(figure.lines) + 2, LIVE_GAP * unit)
    for area in areas:
        if not area.is_live(figure.lives):
            gaps[[dart for walk in area.walks for dart in walk.darts]] = DEAD_GAP * unit
    start = eased = _meshed(figure, areas, 0)
    recent: list[Points] = []
    for _ in range(ROUNDS):
        mesh = Mesh(eased)
        pairs = mesh.pairs(SPOT_GAP * unit)
        wanted = _wanted(mesh, pairs, _room(mesh, pairs, gaps))
        recent = [*recent[-2:], _tight_places(mesh, pairs, wanted)]
        tight = np.concatenate(recent)
        if not len(tight):
            break
        distance = np.abs(mesh.at[:, None] - tight).min(axis=1) / (WARMTH * unit)
        freedom = (1 + np.cos(np.pi * (2 * distance - 1).clip(0, 1))) / 2
        tension = float(np.interp(eased.ink.length / unit, (2, 8), (SLACK, TAUT)))
        eased = _relax(mesh, pairs, wanted, freedom, Feel(SPOT_GAP, EDGE_GAP, tension))
    return figure if eased is start else _finished(figure, start, eased, areas)


def grace(figure: Figure) -> Figure:
    """Only the newest line moves, with its spot."""
    areas, unit, new = survey(figure), figure.unit, len(figure.lines) - 2
    drawn = _meshed(figure, areas, new)
    for _ in range(GRACE_ROUNDS):
        mesh = Mesh(drawn)
        free = mesh.vertex_line >= new
        free[mesh.spots - 1] = True
        pairs = mesh.pairs(NEW_LINE_GAP * unit)
        pairs = pairs.only(free[pairs.vertex] | free[pairs.tail] | free[pairs.head])
        wanted = _wanted(mesh, pairs, np.full(len(pairs.vertex), NEW_LINE_GAP * unit))
        relaxed = _relax(mesh, pairs, wanted, free * 1.0, GRACE)
        drawn = replace(relaxed, lines=drawn.lines[:new] + relaxed.lines[new:])
    before = Figure(figure.size, figure.spots[:-1], figure.lines[:new], figure.ends[:new])
    ends = figure.ends[-2][0], figure.ends[-1][1]
    for line in (smoothed(drawn.newest, SMOOTHNESS * unit), drawn.newest):
        if is_redrawing(graceful := before.with_line(ends, line), areas):
            return graceful
    return figure


def rounded(figure: Figure, since: Figure) -> Figure:
    """What has changed since an earlier drawing, with as few digits as keep the topology."""
    areas = survey(figure)
    kept = np.isin(figure.spots, since.spots)
    for digits in range(figure.digits, figure.digits + 8):
        spots = np.where(kept, figure.spots, figure.spots.round(digits))
        lines = [
            line
            if any(line is old for old in since.lines[index : index + 1])
            else line.round(digits)
            for index, line in enumerate(figure.lines)
        ]
        short = figure.redrawn(spots, lines)
        if min(map(len, short.lines)) > 1 and is_redrawing(short, areas):
            return short
    return figure


def _meshed(figure: Figure, areas: Survey, first: int) -> Figure:
    """With even segments from the first line on, if cutting their corners does no harm."""
    spacing, kept, rest = SPACING * figure.unit, figure.lines[:first], figure.lines[first:]
    kept = tuple(divided(line, 2 * spacing) for line in kept)
    even = replace(figure, lines=(*kept, *(evenly(line, spacing) for line in rest)))
    if is_redrawing(even, areas):
        return even
    return replace(figure, lines=(*kept, *(divided(line, spacing) for line in rest)))


def _room(mesh: Mesh, pairs: Pairs, gaps: Numbers) -> Numbers:
    """`gaps` is by dart, for the region on its left, and ends with two entries for spots."""
    at, line = mesh.at, mesh.segment_line[pairs.segment]
    on_right = cross(at[pairs.head] - at[pairs.tail], at[pairs.vertex] - at[pairs.tail]) < 0
    room = gaps[2 * line + on_right]
    live = np.zeros(len(at), dtype=bool)
    live[: mesh.spots] = np.array(mesh.figure.lives) > 0
    room[line < 0] = DEAD_GAP * mesh.figure.unit
    spot = live[pairs.vertex] * 1 + (live[pairs.tail] & (line < 0))
    return np.maximum(room, np.array([0, 0.8, 1])[spot] * SPOT_GAP * mesh.figure.unit)


def _wanted(mesh: Mesh, pairs: Pairs, room: Numbers) -> Numbers:
    return np.minimum(room, OPENNESS * mesh.walking_distance(pairs, pairs.measure(mesh.at)[1]))


def _tight_places(mesh: Mesh, pairs: Pairs, wanted: Numbers) -> Points:
    tight = _from_edge(mesh, TIGHT * EDGE_GAP * mesh.figure.unit) != 0
    tight[pairs.vertex[np.abs(pairs.measure(mesh.at)[0]) < TIGHT * wanted]] = True
    return mesh.at[tight]


def _from_edge(mesh: Mesh, margin: float) -> Points:
    inside = pairs_of(mesh.at).clip(margin, np.array(mesh.figure.size) - margin)
    return points_of(inside) - mesh.at


def _relax(mesh: Mesh, pairs: Pairs, wanted: Numbers, freedom: Numbers, feel: Feel) -> Figure:
    """One round. No vertex goes half the reach, so none meets what it was not paired with."""
    moving, unit = freedom > 0, mesh.figure.unit
    keep = moving[pairs.vertex] | moving[pairs.tail] | moving[pairs.head]
    pairs, wanted, origin = pairs.only(keep), wanted[keep], mesh.at
    step = np.zeros_like(origin)
    for number in range(STEPS + 1):
        away, share = pairs.measure(mesh.at)
        gaps = np.abs(away)
        allowance = (0.49 * feel.reach * unit - np.abs(mesh.at - origin)).clip(0)
        leeway = np.minimum(mesh.leeway(pairs, gaps), allowance) * moving
        if number < STEPS:
            near = np.flatnonzero(gaps < wanted)
            squeeze = wanted[near] / gaps[near]
            push, firmness = _repulsion(mesh, pairs.only(near), away[near], share[near], squeeze)
            push += _from_edge(mesh, feel.margin * unit) * 8
            force = (PUSH * push + _smoothing(mesh, feel.tension)) / (1 + PUSH * firmness)
            step = MOMENTUM * step + freedom * force
            step *= np.minimum(1, leeway / (np.abs(step) + 1e-300))
            mesh.at = mesh.at + step
    return mesh.respaced(SPACING * unit, leeway)


def _repulsion(
    mesh: Mesh, pairs: Pairs, away: Points, share: Numbers, squeeze: Numbers
) -> tuple[Points, Numbers]:
    """The push on each vertex, and how firmly it is held. The tightest gap has the most say."""
    say = np.minimum(squeeze, 100) ** 2
    vertices = np.concatenate([pairs.vertex, pairs.tail, pairs.head])
    weights = np.concatenate([say, (share - 1) * say, -share * say])
    push = mesh.gather(vertices, np.tile(away * (squeeze - 1), 3) * weights)
    return push, np.bincount(vertices, np.abs(weights), len(push)).astype(float)


def _smoothing(mesh: Mesh, tension: float) -> Points:
    """Tension shortens lines, which makes room, and stiffness rounds their bends."""
    before, vertex, after = mesh.bends
    back, on = mesh.at[before] - mesh.at[vertex], mesh.at[after] - mesh.at[vertex]
    behind, ahead = np.abs(back), np.abs(on)
    bend = STIFFNESS * (back / behind + on / ahead) * np.minimum(behind, ahead)
    pull = tension * (mesh.at[mesh.head] - mesh.at[mesh.tail])
    return mesh.gather(
        np.concatenate([vertex, before, after, mesh.tail, mesh.head]),
        np.concatenate([2 * bend, -bend, -bend, pull, -pull]),
    )


def _finished(figure: Figure, start: Figure, eased: Figure, areas: Survey) -> Figure:
    unit = figure.unit
    still = np.abs(eased.spots - figure.spots) < UNMOVED * unit
    lines = [
        old
        if still[list(ends)].all()
        and shapely.hausdorff_distance(shape_of(meshed), shape_of(new)) < UNMOVED * unit
        else smoothed(new, SMOOTHNESS * unit)
        for old, meshed, new, ends in zip(
            figure.lines, start.lines, eased.lines, figure.ends, strict=True
        )
    ]
    smooth = eased.redrawn(np.where(still, figure.spots, eased.spots), lines)
    return next((each for each in (smooth, eased) if is_redrawing(each, areas)), figure)
