"""Draws a battle, which ends up looking like a used sheet of paper."""

from collections.abc import Iterator
from math import cos, sin

from rules.spacewars.map import RADIUS, Battlefield, What
from rules.spacewars.referee import FATAL_DAMAGE, start
from rules.spacewars.state import Battle, Flag, Options, Trace, Wreck, read_traces, read_wrecks
from sheets.scene import Item, Mark, Path, Point, Scene, Style

MARKERS = ("triangle", "square", "x", "o")

EDGE = Style("edge", stroke="hatch", width=2)
ASTEROID = Style("asteroid", stroke="graphite", width=3, fill="hatch")
WALL = Style("wall", stroke="graphite", width=4)
REACH = Style("reach", stroke="seat", width=1, opacity=0.45)
SOLID = Style("piece", fill="seat")
GHOST = Style("ghost", fill="seat", opacity=0.3)
HOUSING = Style("generator", stroke="seat", width=2.5, fill="paper")
POLE = Style("pole", stroke="seat", width=2.5)
PIP = Style("pip", stroke="seat", width=1.2)
DAMAGE = Style("damage", fill="warning")
SCRIBBLE = Style("scribble", stroke="graphite", width=1.5, opacity=0.75)
FRESH = {
    False: Style("flick", stroke="seat", width=2.5),
    True: Style("shot", stroke="warning", width=2),
}
FADED = {
    False: Style("old-flick", stroke="seat", width=1.5, opacity=0.35),
    True: Style("old-shot", stroke="pencil", width=1.2, dash=(5, 4), opacity=0.5),
}
"""Both by whether the line was a shot."""


def map_scene(field: Battlefield) -> Scene:
    return scene(start(field, Options(), MARKERS[: len(field.flags)]))


def scene(battle: Battle) -> Scene:
    field, traces = battle.map, read_traces(battle)
    width, height = field.size
    items: list[Item] = [
        Path(EDGE, [[(0, 0), (width, 0), (width, height), (0, height)]], closed=True)
    ]
    items += [
        Path(ASTEROID if each.closed else WALL, [each.points], each.closed)
        for each in field.terrain
    ]
    latest = {trace.seat: trace.ply for trace in traces}
    items += [_trace(trace, fresh=trace.ply >= battle.ply - len(latest)) for trace in traces]
    for wreck in read_wrecks(battle):
        items += _wreck(wreck, battle.markers[wreck.seat])
    for flag in battle.flags:
        items += [
            _reach("flag", flag.seat, flag.at),
            *_flag(flag.seat, flag.at, battle.markers[flag.seat]),
            *_damage(flag),
        ]
    for each in battle.generators:
        items += _generator(each.seat, each.at, battle.markers[each.seat])
    landed = {_near(trace.points[-1]): trace.ply for trace in traces if trace.action != "fire"}
    for ship in battle.ships:
        ply = landed.get(_near(ship.at))
        items.append(_reach("ship", ship.seat, ship.at, ply))
        items.append(
            Mark(SOLID, battle.markers[ship.seat], ship.at, RADIUS["ship"], seat=ship.seat, ply=ply)
        )
    return Scene(field.size, items, margin=8)


def _near(point: Point) -> Point:
    """As precisely as a trace keeps it."""
    return round(point[0], 1), round(point[1], 1)


def _trace(trace: Trace, *, fresh: bool) -> Path:
    style = (FRESH if fresh else FADED)[trace.action == "fire"]
    return Path(style, [trace.points], seat=trace.seat, ply=trace.ply)


def _reach(what: What, seat: int, at: Point, ply: int | None = None) -> Mark:
    """The circle within which a piece is hit, whatever its shape."""
    return Mark(REACH, "circle", at, RADIUS[what], seat=seat, ply=ply)


def _generator(seat: int, at: Point, marker: str) -> Iterator[Item]:
    radius = RADIUS["generator"]
    yield Mark(HOUSING, "circle", at, radius - HOUSING.width / 2, seat=seat)
    yield Mark(SOLID, marker, at, radius / 2, seat=seat)


def _flag(seat: int, at: Point, marker: str, cloth: Style = SOLID) -> Iterator[Item]:
    x, y = at
    yield Path(POLE, [[(x - 9, y + 14), (x - 9, y - 14)]], seat=seat)
    banner = [(x - 9, y - 12), (x + 13, y - 12), (x + 9, y - 4), (x + 13, y + 4), (x - 9, y + 4)]
    yield Path(cloth, [banner], closed=True, seat=seat)
    yield Mark(Style("emblem", fill="paper"), marker, (x, y - 4), 6)


def _damage(flag: Flag) -> Iterator[Item]:
    """A box for each hit that the flag can take, crossed out as it takes them."""
    for number in range(FATAL_DAMAGE):
        at = flag.at[0] + 13 * (number - 1), flag.at[1] + RADIUS["flag"] + 9
        yield Mark(PIP, "square", at, 6, seat=flag.seat)
        if number < flag.damage:
            yield Mark(DAMAGE, "x", at, 8)


def _wreck(wreck: Wreck, marker: str) -> Iterator[Item]:
    radius = next(radius for what, radius in RADIUS.items() if what == wreck.what)
    if wreck.what == "flag":
        yield from _flag(wreck.seat, wreck.at, marker, GHOST)
    else:
        shape = marker if wreck.what == "ship" else "circle"
        yield Mark(GHOST, shape, wreck.at, radius, seat=wreck.seat)
    yield Path(SCRIBBLE, [_scribble(wreck.at, radius, wreck.ply)], ply=wreck.ply)


def _scribble(at: Point, radius: float, seed: int) -> list[Point]:
    """A zigzag across a circle, at a slant of its own."""
    slant, points = seed * 2.4, []
    for stroke in range(9):
        along = (stroke - 4) / 4.4
        across = (1 - along**2) ** 0.5 * (-1) ** stroke * (1 + 0.2 * sin(seed + 5 * stroke))
        x, y = along * cos(slant) - across * sin(slant), along * sin(slant) + across * cos(slant)
        points.append((round(at[0] + radius * x, 1), round(at[1] + radius * y, 1)))
    return points
