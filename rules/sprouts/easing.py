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
    fractions_along,
    length_of,
    pairs_of,
    points_of,
    sample,
    shape_of,
    smoothed,
)
from rules.sprouts.figure import Figure
from rules.sprouts.mesh import Mesh, Pairs
from rules.sprouts.survey import Survey, is_redrawing, survey

SPACING = 0.027
LIVE_GAP, DEAD_GAP, SPOT_GAP, EDGE_GAP = 0.07, 0.048, 0.1, 0.06
"""The room wanted in a region with a move left, in one without, round a live spot, at the edge."""
NEW_LINE_GAP = 0.14
OPENNESS = 0.74
"""Points on lines that meet want this share of their walking distance, which opens out angles."""
TIGHT = 0.55
"""With less than this share of the room that it wants, a place needs easing."""
WARMTH = 0.24
"""How far from a tight place things move."""
ROUNDS, GRACE_ROUNDS, STEPS = 12, 6, 10
PUSH, STIFFNESS, MOMENTUM = 0.06, 0.11, 0.75
SLACK, TAUT = 0.015, 0.16
SHORT_LINES = (0.08, 0.45), (0.05, 1)
"""By length, the share of the tension that a line has. Short ones would shrink into knots."""
EDGE_SAY = 6
"""The edge pushes like this many segments of a line."""
BOW = 0.09
UNMOVED = 0.002
SMOOTHNESS = 0.0004


@dataclass(frozen=True)
class Feel:
    reach: float
    margin: float
    push: float
    tension: float


GRACE = Feel(NEW_LINE_GAP, 1.2 * EDGE_GAP, PUSH / 2, 0.08)


def ease(figure: Figure) -> Figure:
    """Whatever did not need to move keeps its very points."""
    areas, unit = survey(figure), figure.unit
    gaps = np.full(2 * len(figure.lines) + 2, LIVE_GAP * unit)
    for area in areas:
        if not area.is_live(figure.lives):
            gaps[[dart for walk in area.walks for dart in walk.darts]] = DEAD_GAP * unit
    start = eased = _meshed(figure, areas)
    recent: list[Points] = []
    for _ in range(ROUNDS):
        mesh = Mesh(eased)
        pairs = mesh.pairs(SPOT_GAP * unit)
        wanted = _wanted(mesh, pairs, _room(mesh, pairs, gaps))
        recent = [*recent[-1:], _tight_places(mesh, pairs, wanted)]
        tight = np.concatenate(recent)
        if not len(tight):
            break
        distance = np.abs(mesh.at[:, None] - tight).min(axis=1) / (WARMTH * unit)
        freedom = (1 + np.cos(np.pi * (1.4 * distance - 0.4).clip(0, 1))) / 2
        tension = float(np.interp(eased.ink.length / unit, (2, 8), (SLACK, TAUT)))
        eased = _relax(mesh, pairs, wanted, freedom, Feel(SPOT_GAP, EDGE_GAP, PUSH, tension))
    return figure if eased is start else _finished(figure, start, eased, areas)


def grace(figure: Figure, ends: tuple[int, int], line: Points) -> Points:
    """A line that is not on the drawing yet. Nothing else moves."""
    areas, unit = survey(figure.with_line(ends, line)), figure.unit
    spacing, new = SPACING * unit, len(figure.lines)
    borders = [{dart // 2 for walk in area.walks for dart in walk.darts} for area in areas]
    beside = sorted({n for border in borders if new in border for n in border if n < new})
    fixed = tuple(divided(figure.lines[n], 2 * spacing) for n in beside)

    def same_move(*lines: Points) -> Points:
        return next(
            (one for one in lines if is_redrawing(figure.with_line(ends, one), areas)), line
        )

    curve = divided(same_move(evenly(line, spacing)), 1.5 * spacing)
    all_ends = (*(figure.ends[n] for n in beside), ends)
    for _ in range(GRACE_ROUNDS):
        mesh = Mesh(replace(figure, lines=(*fixed, curve), ends=all_ends))
        free = mesh.vertex_line == len(fixed)
        pairs = mesh.pairs(NEW_LINE_GAP * unit)
        pairs = pairs.only(free[pairs.vertex] | free[pairs.tail] | free[pairs.head])
        wanted = _wanted(mesh, pairs, np.full(len(pairs.vertex), NEW_LINE_GAP * unit))
        # Insisting on right angles with lines that cannot give way would put hooks in its ends.
        others = ~free[pairs.vertex] | (mesh.segment_line[pairs.segment] < len(fixed))
        wanted[others & (wanted < NEW_LINE_GAP * unit)] *= 0.72
        curve = _relax(mesh, pairs, wanted, free * 1.0, GRACE).lines[-1]
    return same_move(smoothed(_bowed(figure, curve), SMOOTHNESS * unit), curve)


def _bowed(figure: Figure, line: Points) -> Points:
    """A hand draws no ruled lines. Where there is room, this bends one away from the middle."""
    chord = line[-1] - line[0]
    if length_of(line) > 1.01 * abs(chord):
        return line
    outwards = 1j if cross(chord, line.mean() - complex(*figure.size) / 2) >= 0 else -1j
    bowed: Points = line + BOW * outwards * chord * np.sin(np.pi * fractions_along(line))
    middle = shape_of(sample(bowed, np.linspace(0.25, 0.75, 9)))
    room = min(abs(chord) / 5, SPOT_GAP * figure.unit)
    return (
        line
        if shapely.dwithin([figure.marks, shape_of(figure.frame)], middle, room).any()
        else bowed
    )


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


def _meshed(figure: Figure, areas: Survey) -> Figure:
    """With even segments, if cutting their corners does no harm."""
    spacing = SPACING * figure.unit
    even = replace(figure, lines=tuple(evenly(line, spacing) for line in figure.lines))
    if is_redrawing(even, areas):
        return even
    return replace(figure, lines=tuple(divided(line, spacing) for line in figure.lines))


def _room(mesh: Mesh, pairs: Pairs, gaps: Numbers) -> Numbers:
    """`gaps` is by dart, for the region on its left, and ends with two entries for spots."""
    at, line = mesh.at, mesh.segment_line[pairs.segment]
    on_right = cross(at[pairs.head] - at[pairs.tail], at[pairs.vertex] - at[pairs.tail]) < 0
    room: Numbers = gaps[2 * line + on_right]
    live = np.zeros(len(at), dtype=bool)
    live[: mesh.spots] = np.array(mesh.figure.lives) > 0
    room[line < 0] = DEAD_GAP * mesh.figure.unit
    spot = live[pairs.vertex] * 1 + (live[pairs.tail] & (line < 0))
    halo: Numbers = np.array([0, 0.8, 1])[spot] * SPOT_GAP * mesh.figure.unit
    return np.maximum(room, halo)


def _wanted(mesh: Mesh, pairs: Pairs, room: Numbers) -> Numbers:
    return np.minimum(room, OPENNESS * mesh.walking_distance(pairs, pairs.measure(mesh.at)[1]))


def _tight_places(mesh: Mesh, pairs: Pairs, wanted: Numbers) -> Points:
    tight = mesh.to_edge() < TIGHT * EDGE_GAP * mesh.figure.unit
    tight[pairs.vertex[np.abs(pairs.measure(mesh.at)[0]) < TIGHT * wanted]] = True
    return mesh.at.compress(tight)


def _from_edge(mesh: Mesh, margin: float) -> Points:
    inside = pairs_of(mesh.at).clip(margin, np.array(mesh.figure.size) - margin)
    return points_of(inside) - mesh.at


def _relax(mesh: Mesh, pairs: Pairs, wanted: Numbers, freedom: Numbers, feel: Feel) -> Figure:
    """One round. No vertex goes half the reach, so none meets what it was not paired with."""
    moving, unit = freedom > 0, mesh.figure.unit
    keep = moving[pairs.vertex] | moving[pairs.tail] | moving[pairs.head]
    pairs, wanted, origin = pairs.only(keep), wanted[keep], mesh.at
    step = np.zeros_like(origin)
    tension = feel.tension * np.interp(mesh.lengths() / unit, *SHORT_LINES)[mesh.segment_line]
    for number in range(STEPS + 1):
        away, share = pairs.measure(mesh.at)
        gaps = np.abs(away)
        allowance = (0.49 * feel.reach * unit - np.abs(mesh.at - origin)).clip(0)
        leeway = np.minimum(mesh.leeway(pairs, gaps), allowance) * moving
        if number < STEPS:
            near = np.flatnonzero(gaps < wanted)
            squeeze = wanted[near] / gaps[near]
            push, firmness = _repulsion(mesh, pairs.only(near), away[near], share[near], squeeze)
            inwards = _from_edge(mesh, feel.margin * unit)
            say = (
                EDGE_SAY * (feel.margin * unit / mesh.to_edge()).clip(0, 100) ** 2 * (inwards != 0)
            )
            push, firmness = push + say * inwards, firmness + say
            force = (feel.push * push + _smoothing(mesh, tension)) / (1 + feel.push * firmness)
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


def _smoothing(mesh: Mesh, tension: Numbers) -> Points:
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
