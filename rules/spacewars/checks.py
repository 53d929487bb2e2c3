"""What can be wrong with a battlefield."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import dist

import shapely

from rules.spacewars.flick import longest
from rules.spacewars.ground import ground_of
from rules.spacewars.map import FEWEST_SEATS, MOST_SEATS, RADIUS, Battlefield, What, owner
from rules.values import Point, Problem, error, errors, warning

SHORTEST_SIDE, LONGEST_SIDE = 100, 4000
MAX_GENERATORS = 40
MAX_NEAR_EDGES = 60_000
"""Pairs of terrain edges whose boxes overlap. Finding the open space costs as much as this."""
NARROWEST_GAP = 2
"""A narrower gap in terrain counts as shut."""
MAX_PROBLEMS = 200
"""Of one stage. It is more than all warnings together, so they cannot crowd out an error."""


def check_map(field: Battlefield) -> list[Problem]:
    """Each stage relies on those before it having found no error."""
    problems: list[Problem] = []
    for stage in (_counts, _on_the_sheet, _tangles, _placing, _reach):
        problems += islice(stage(field), MAX_PROBLEMS)
        if errors(problems):
            break
    return problems


def _pieces(field: Battlefield) -> list[tuple[What, Point]]:
    kinds: dict[What, tuple[Point, ...]] = {"flag": field.flags, "generator": field.generators}
    return [(what, at) for what, points in kinds.items() for at in points]


def _counts(field: Battlefield) -> Iterator[Problem]:
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in field.size):
        yield error("bad_size", f"Make each side of the sheet {SHORTEST_SIDE} to {LONGEST_SIDE:,}.")
    if not FEWEST_SEATS <= len(field.flags) <= MOST_SEATS:
        yield error(
            "flag_count", f"Place {FEWEST_SEATS} to {MOST_SEATS} flags, one for each player."
        )
    if len(field.generators) > MAX_GENERATORS:
        yield error("too_many_generators", f"Keep at most {MAX_GENERATORS} generators.")
    for terrain in field.terrain:
        if len(set(terrain.points)) < 2 + terrain.closed:
            message = "A wall needs two different points, and an asteroid three."
            yield error("terrain_too_short", message, next(iter(terrain.points), None))


def _on_the_sheet(field: Battlefield) -> Iterator[Problem]:
    for what, at in _pieces(field):
        if not (0 < at[0] < field.size[0] and 0 < at[1] < field.size[1]):
            yield error("off_the_sheet", f"Move this {what} on to the sheet.", at)


def _tangles(field: Battlefield) -> Iterator[Problem]:
    ground, near = ground_of(field), 0
    for index, edge in enumerate(ground.tree.geometries):
        near += len(ground.tree.query(edge))
        if near > MAX_NEAR_EDGES:
            x, y = ground.edges[index, 0]
            yield error("tangled_terrain", "The terrain is too tangled. Simplify it.", (x, y))
            return


def _placing(field: Battlefield) -> Iterator[Problem]:
    for (what, at), (other, other_at) in combinations(_pieces(field), 2):
        if dist(at, other_at) < RADIUS[what] + RADIUS[other]:
            yield error("overlapping_pieces", f"This {other} overlaps a {what}. Move it.", other_at)
    terrain = shapely.STRtree(_solid_terrain(field))
    for what, at in _pieces(field):
        if len(terrain.query(shapely.Point(at), "dwithin", NARROWEST_GAP)):
            yield error("inside_terrain", f"This {what} is inside terrain. Move it clear.", at)
        elif len(terrain.query(shapely.Point(at), "dwithin", RADIUS[what])):
            yield warning("touches_terrain", f"This {what} touches terrain.", at)
    for at in field.generators:
        nearest, second = sorted(dist(at, flag) for flag in field.flags)[:2]
        if second - nearest < RADIUS["generator"]:
            message = "This generator is almost equally near two flags. Move it towards its own."
            yield error("ambiguous_generator", message, at)
        elif second <= longest(1) + RADIUS["flag"]:
            message = "This generator is within one flick of an enemy flag, and can win at once."
            yield warning("generator_near_enemy", message, at)
    owners = {owner(field, at) for at in field.generators}
    for seat, at in enumerate(field.flags):
        if seat not in owners:
            yield error("no_generator", "This flag has no generator. Place one near it.", at)


def _reach(field: Battlefield) -> Iterator[Problem]:
    blocked = shapely.union_all(
        shapely.buffer(_solid_terrain(field), NARROWEST_GAP / 2, quad_segs=1)
    )
    spaces = shapely.STRtree(shapely.get_parts(shapely.box(0, 0, *field.size) - blocked))

    def space(at: Point) -> int:
        return int(spaces.nearest(shapely.Point(at)))

    launched = {(owner(field, at), space(at)) for at in field.generators}
    for seat, at in enumerate(field.flags):
        if any(
            (enemy, space(at)) not in launched for enemy in range(len(field.flags)) if enemy != seat
        ):
            message = "Terrain keeps an enemy from ever reaching this flag. Open a gap."
            yield error("unreachable_flag", message, at)


def _solid_terrain(field: Battlefield) -> list[shapely.Geometry]:
    """Asteroids are filled even-odd, so one that crosses itself is still read."""
    return [
        shapely.make_valid(shapely.Polygon(each.points))
        if each.closed
        else shapely.LineString(each.points)
        for each in field.terrain
    ]
