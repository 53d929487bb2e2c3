"""Draws what never moves: the ground, the road, the finish, checkpoints, oil and turbo."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import atan2, cos, dist, hypot, sin
from statistics import fmean

from phrases import phrase
from rules.racetrack.building.grid_lines import grid_lines_in
from rules.racetrack.geometry.area import FINE, Area, ring_edges
from rules.racetrack.geometry.course import Course
from rules.racetrack.map import Pair
from sheets.scene import Grid, Item, Label, Path, Point, Style

MARGIN = 0.75

MASK = Style("verge", fill="paper")
GROUND = Style("ground", fill="hatch")
GRID = Style("grid", stroke="grid", width=0.045)
WALL = Style("wall", stroke="graphite", width=0.15)
OIL = Style("oil", fill="graphite", opacity=0.62)
OIL_NAME = Style("oil-name", fill="paper")
BOOST = Style("boost", stroke="pencil", width=0.05, fill="wash")
BOOST_GRID = Style("boost-grid", stroke="pencil", width=0.045, opacity=0.55)
CHECKPOINT_TINT = Style("checkpoint-tint", fill="grid", opacity=0.4)
CHECKPOINT = Style("checkpoint", stroke="pencil", width=0.07, dash=(0.3, 0.2))
CHEQUERS = Style("chequers", fill="graphite", opacity=0.8)
FINISH_CHEQUERS = Style("chequers", fill="graphite", opacity=0.22)
FINISH = Style("finish", stroke="graphite", width=0.07)
DIRECTION = Style("direction", stroke="pencil", width=0.1, opacity=0.6)
ARROW = Style("arrow", stroke="graphite", width=0.1)
NUMBER = Style("number", fill="graphite")


@lru_cache(maxsize=64)
def track_items(course: Course) -> tuple[Item, ...]:
    """The items of a track, bottom first. The ground hides whatever of an area is off the road."""
    track = course.track
    left, top, right, bottom = (edge / FINE for edge in course.road.box)
    width, height = track.size
    sheet = _box(min(left, 0), min(top, 0), max(right, width), max(bottom, height))
    paper = _box(-2 * MARGIN, -2 * MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)
    return (
        *_areas(course),
        Path(MASK, [paper, *track.road], closed=True),
        Path(GROUND, [sheet, *track.road], closed=True),
        Grid(GRID, 1),
        *_boost_grid(course),
        *_finish_line(course),
        _walls(course.road),
        *_labels(course),
    )


def _walls(road: Area) -> Path:
    """The walls: the road's rings, or its single edges if parts of the rings cancel."""
    edges = road.edges.tolist()
    if _length(edges) == _length(ring_edges(road.rings)):
        return Path(WALL, road.rings, closed=True)
    lines = [[(ax / FINE, ay / FINE), (bx / FINE, by / FINE)] for ax, ay, bx, by in edges]
    return Path(WALL, lines)


def _length(edges: Iterable[Sequence[int]]) -> int:
    return sum(abs(bx - ax) + abs(by - ay) for ax, ay, bx, by in edges)


def _areas(course: Course) -> Iterator[Item]:
    for checkpoint in course.checkpoints:
        yield Path(CHECKPOINT_TINT, checkpoint.rings, closed=True)
        yield Path(CHECKPOINT, checkpoint.rings, closed=True)
    for area, _ in course.boosts:
        yield Path(BOOST, area.rings, closed=True)
    if course.oil.rings:
        yield Path(OIL, course.oil.rings, closed=True)
    if not course.line:
        yield Path(FINISH_CHEQUERS, list(_chequers(course)), closed=True)
        yield Path(FINISH, course.finish.rings, closed=True)


def _boost_grid(course: Course) -> Iterator[Item]:
    """The grid again, darker, on the turbos, whose tint is as pale as the grid's own ink."""
    if areas := [area for area, _ in course.boosts]:
        yield Path(BOOST_GRID, list(grid_lines_in(areas, course.road)))


def _chequers(course: Course) -> Iterator[list[Point]]:
    """Every other square that lies in a sprint's finish."""
    finish, road = course.finish, course.road
    left, top = map(max, finish.box[:2], road.box[:2])
    right, bottom = map(min, finish.box[2:], road.box[2:])
    side = max(FINE // 2, int(((right - left) * (bottom - top)) ** 0.5) // 24)
    for row, y in enumerate(range(top, bottom - side + 1, side)):
        for x in range(left + row % 2 * side, right - side + 1, 2 * side):
            square = _box(x / FINE, y / FINE, (x + side) / FINE, (y + side) / FINE)
            if all(map(finish.contains, square)):
                yield square


def _finish_line(course: Course) -> Iterator[Item]:
    """The line and its arrow. The chequers lie behind it, so their front edge is what counts."""
    if not course.track.finish.line:
        return
    left, right = course.track.finish.line
    length = dist(left, right)
    dx, dy = (right[0] - left[0]) / length, (right[1] - left[1]) / length

    def place(along: float, ahead: float) -> Point:
        return left[0] + along * dx + ahead * dy, left[1] + along * dy - ahead * dx

    count = max(2, round(length * 3))
    side = length / count
    on_road = [n for n in range(count) if course.road.contains(place((n + 0.5) * side, 0))]
    squares = [
        [place(x * side, -y * side) for x, y in _box(n, n % 2, n + 1, n % 2 + 1)] for n in on_road
    ]
    yield Path(CHEQUERS, squares, closed=True)
    yield Path(FINISH, [(left, right)])
    middle = (on_road[len(on_road) // 2] if on_road else count / 2) * side
    yield Path(DIRECTION, _arrow(place(middle, 0.7), place(middle, 2.4)))


def _labels(course: Course) -> Iterator[Item]:
    for number, checkpoint in enumerate(course.checkpoints, start=1):
        if at := _label_place(checkpoint, course.road):
            yield Label(NUMBER, str(number), at, 1.5)
    for area, boost in course.boosts:
        if at := _label_place(area, course.road):
            yield from _boost_sign(at, boost)
    for ring in course.oil.rings:
        slick = Area((ring,))
        left, top, right, bottom = slick.box
        roomy = right - left >= 1.5 * FINE and bottom - top >= FINE
        if roomy and (at := _label_place(slick, course.road)) and course.oil.contains(at):
            yield Label(OIL_NAME, phrase("oil"), at, 1)


def _boost_sign(at: Point, boost: Pair) -> Iterator[Item]:
    """An arrow, and beside it the boost along each axis that has one."""
    if not (strength := hypot(*boost)):
        return
    dx, dy = boost[0] / strength, boost[1] / strength
    side_x, side_y = (-dy, dx) if dx - dy > 0 else (dy, -dx)
    x, y = at[0] - 0.5 * side_x, at[1] - 0.5 * side_y
    yield Path(ARROW, _arrow((x - 0.7 * dx, y - 0.7 * dy), (x + 0.7 * dx, y + 0.7 * dy)))
    numbers = dict.fromkeys(str(abs(part)) for part in boost if part)
    yield Label(NUMBER, ",".join(numbers), (at[0] + 0.6 * side_x, at[1] + 0.6 * side_y), 1.2)


def _label_place(area: Area, road: Area) -> Point | None:
    """A place to write on the part of an area that is on the road."""
    left, top, right, bottom = (edge / FINE for edge in area.box)
    shares = [(step + 0.5) / 7 for step in range(7)]
    tried = [(left + (right - left) * x, top + (bottom - top) * y) for x in shares for y in shares]
    inside = [point for point in tried if area.contains(point) and road.contains(point)]
    if not inside:
        return None
    centre = fmean(x for x, _ in inside), fmean(y for _, y in inside)
    if area.contains(centre) and road.contains(centre):
        return centre
    return min(inside, key=lambda point: dist(point, centre))


def _arrow(tail: Point, tip: Point) -> list[list[Point]]:
    back = atan2(tail[1] - tip[1], tail[0] - tip[0])
    barbs = [(tip[0] + cos(back + by) / 2, tip[1] + sin(back + by) / 2) for by in (-0.6, 0.6)]
    return [[tail, tip], [barbs[0], tip, barbs[1]]]


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
