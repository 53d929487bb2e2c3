"""The finish line, the crossing count, checkpoints and sprints."""

import pytest

from rules.racetrack import RULES
from tests.rules.racetrack.positions import Table, box, circuit, straight

TOP = box(9, 1, 11, 5)


def test_a_lap_finishes():
    table = Table(circuit())
    table.moves((11, 10), (13, 10), (15, 9), (16, 7), (16, 5), (15, 4), (13, 3), (10, 3), (7, 3))
    table.moves((5, 4), (4, 6), (4, 8), (5, 10), (7, 11))
    assert table.move((10, 11)).outcome == "finish"
    assert table.places == (1,)


@pytest.mark.parametrize(
    ("start", "count"),
    [((9, 11), -1), ((10, 11), 0), ((11, 11), 0), ((3, 3), -1), ((17, 3), 0), ((10, 3), 0)],
)
def test_a_car_opens_at_minus_one_only_behind_the_line(start, count):
    assert Table(circuit(starts=[start])).car().crossings == count


def test_behind_the_line_is_judged_by_road_and_not_by_side():
    track = circuit(starts=[[13, 3], [16, 3]], finish={"line": [[6, 9], [6, 13]]})
    assert [car.crossings for car in Table(track, 2).race.cars] == [-1, 0]


def test_the_first_crossing_from_behind_the_line_does_not_finish():
    move = Table(circuit(starts=[[9, 11]])).move((10, 11))
    assert (move.outcome, move.crossings) == ("ok", 0)


def test_a_point_on_the_line_is_past_it():
    assert Table(circuit()).put(0, (9, 11)).move((10, 11)).outcome == "finish"
    assert Table(circuit()).put(0, (11, 11)).move((10, 11)).crossings == 0


@pytest.mark.parametrize("y", [9, 13])
def test_the_line_includes_its_ends(y):
    assert Table(circuit()).put(0, (9, y), (2, 0)).move((11, y)).outcome == "finish"


def test_the_line_does_not_go_on_beyond_its_ends():
    move = Table(circuit()).put(0, (9, 3), (2, 0)).move((11, 3))
    assert (move.outcome, move.crossings) == ("ok", 0)


def test_reversing_over_the_line_gains_no_lap():
    table = Table(circuit())
    assert table.moves((9, 10), (9, 10)).crossings == -1
    assert (table.move((10, 10)).outcome, table.car().crossings) == ("ok", 0)


def turned(quarters, *points):
    """About the middle of a sheet of 20 by 20."""
    for _ in range(quarters):
        points = [(20 - y, x) for x, y in points]
    return list(points)


def on_a_corner(quarters, start, line):
    road = [turned(quarters, *ring) for ring in box(1, 1, 19, 13) + box(5, 5, 15, 9)]
    finish = {"line": turned(quarters, *line)}
    return circuit(size=[20, 20], road=road, starts=turned(quarters, start), finish=finish)


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(("y", "line"), [(9, [[5, 9], [5, 13]]), (5, [[5, 1], [5, 5]])])
def test_reversing_round_the_end_of_a_line_on_a_corner_gains_no_lap(quarters, y, line):
    out = 1 if y == 5 else -1
    table = Table(on_a_corner(quarters, (5, y), line))
    table.moves(*turned(quarters, (5, y + out), (4, y + out), (4, y), (5, y - out)))
    assert (table.to_move, table.car().crossings) == ({0}, 0)


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(("y", "line"), [(9, [[5, 9], [5, 13]]), (5, [[5, 1], [5, 5]])])
def test_the_end_of_a_line_on_a_corner_is_on_the_line(quarters, y, line):
    behind, corner = turned(quarters, (4, y), (5, y))
    assert (
        Table(on_a_corner(quarters, (5, y), line)).put(0, behind).move(corner).outcome == "finish"
    )


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(("y", "line"), [(9, [[15, 9], [15, 13]]), (5, [[15, 1], [15, 5]])])
def test_road_straight_on_from_a_line_and_open_to_the_front_is_past_it(quarters, y, line):
    corner, onward = turned(quarters, (15, y), (15, y + (1 if y == 5 else -1)))
    assert Table(on_a_corner(quarters, (15, y), line)).put(0, corner).move(onward).crossings == 0


def test_touching_the_line_without_crossing_it_does_not_finish():
    table = Table(circuit(checkpoints=[TOP])).put(0, (11, 11), crossings=1, checkpoints=1)
    assert table.move((10, 11)).outcome == "ok"


def test_a_move_tells_only_of_the_checkpoints_that_it_gained():
    table = Table(straight(checkpoints=[box(2, 0, 3, 6), box(6, 0, 7, 6)]))
    assert table.put(0, (5, 1), checkpoints=1).move((6, 1)).gained == 1


def test_the_count_goes_no_lower_than_minus_two():
    assert Table(circuit()).put(0, (10, 11), crossings=-2).move((9, 11)).crossings == -2


def test_the_count_goes_no_higher_than_one():
    table = Table(circuit(checkpoints=[TOP])).put(0, (9, 11), crossings=1)
    assert table.move((10, 11)).crossings == 1


def test_a_crossing_that_leaves_the_count_at_one_finishes():
    table = Table(circuit(checkpoints=[TOP])).put(0, (9, 11), crossings=1, checkpoints=1)
    assert table.move((10, 11)).outcome == "finish"


def test_the_finish_does_not_count_before_the_checkpoints():
    assert Table(circuit(checkpoints=[TOP])).put(0, (9, 11)).move((10, 11)).outcome == "ok"


def dash(track, to=9):
    return Table(track).put(0, (1, 1), (to - 1, 0)).move((to, 1))


def strip(x):
    return box(x, 0, x + 1, 6)


def test_all_of_several_checkpoints_in_one_move_count():
    assert dash(straight(checkpoints=[strip(2), strip(4), strip(9)])).checkpoints == 3


def test_a_checkpoint_out_of_turn_does_not_count():
    assert dash(straight(checkpoints=[strip(15), strip(4)])).checkpoints == 0


def test_checkpoints_count_in_the_order_that_the_move_meets_them():
    assert dash(straight(checkpoints=[strip(6), strip(3)])).checkpoints == 1


def test_a_checkpoint_met_too_early_counts_if_the_move_meets_it_again():
    assert dash(straight(checkpoints=[strip(5), strip(2) + strip(7)])).checkpoints == 2


def test_a_checkpoint_beyond_the_finish_comes_too_late_for_that_move():
    move = dash(straight(checkpoints=[strip(23)]), to=25)
    assert (move.outcome, move.checkpoints) == ("ok", 1)


def test_at_one_point_a_checkpoint_comes_before_the_finish_and_that_before_the_wall():
    beyond_the_wall = box(15, 0, 18, 6)
    track = straight(
        road=box(0, 0, 15, 6), checkpoints=[beyond_the_wall], finish={"area": beyond_the_wall}
    )
    assert dash(track, to=17).outcome == "finish"


@pytest.mark.parametrize(("to", "outcome"), [(19, "ok"), (20, "finish"), (25, "finish")])
def test_touching_the_area_finishes_a_sprint(to, outcome):
    assert dash(straight(), to).outcome == outcome


def test_a_wall_beyond_the_finish_does_not_matter():
    assert Table(circuit()).put(0, (8, 11), (4, 4)).move((12, 15)).outcome == "finish"


def test_a_wall_before_the_finish_does():
    assert Table(circuit()).put(0, (4, 7), (7, 4)).move((11, 11)).outcome == "crash"


def test_a_car_beyond_the_finish_does_not_matter():
    table = Table(circuit(), 2, finish="all").put(0, (8, 11), (3, 0)).put(1, (11, 11), (1, 0))
    assert table.move((11, 11)).outcome == "finish"
    assert table.car(1).velocity == (1, 0)


def test_a_finished_car_leaves_the_sheet():
    table = Table(circuit(), 2, finish="all").put(0, (8, 11), (3, 0))
    assert table.moves((11, 11), (11, 11)).outcome == "ok"
    assert RULES.still_in(table.race) == {1}
