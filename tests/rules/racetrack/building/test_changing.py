"""A finished track is widened, and gets walls and oil."""

import json
from pathlib import Path

import pytest
import shapely

import maps.starters
from rules.documents import read_map
from rules.interface import IllegalSetup
from rules.racetrack import RULES
from rules.racetrack.building.road_polygons import filled
from rules.racetrack.geometry.area import Area

STARTERS = sorted(Path(maps.starters.__file__).parent.glob("racetrack/*.json"))


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


BLANK = {"format": 1, "kind": "racetrack", "title": "Draft", "size": [60, 40]}
CIRCUIT = {
    **BLANK,
    "road": [box(5, 5, 55, 35), box(11, 11, 49, 29)],
    "finish": {"line": [[30, 5], [30, 11]]},
    "starts": [[29, 8], [29, 7], [30, 6]],
    "checkpoints": [[box(48, 19, 56, 20)], [box(20, 28, 21, 36)]],
    "oil": [box(40, 7, 43, 9)],
    "boosts": [{"area": [box(7, 20, 9, 22)], "push": [0, -1]}],
}


def use(tool, document=CIRCUIT, **arguments):
    return RULES.tools[tool](document, arguments)


def holds(rings, *points):
    """As the referee sees it."""
    return [Area(rings).contains(point) for point in points]


def islands(road):
    return sum(len(part.interiors) for part in shapely.get_parts(road))


def is_cut_by(track, rings):
    """Whether no car can pass the area without touching it."""
    road = filled(track["road"])
    rest = road.difference(filled(rings))
    return islands(rest) < islands(road) or shapely.get_num_geometries(rest) > 1


@pytest.mark.parametrize("by", [-2, 1, 4])
def test_a_new_width_keeps_everything_on_the_road_in_its_place(by):
    track = use("widen", by=by, document={**CIRCUIT, "starts": [[29, 8], [29, 7]]})
    assert filled(track["road"]).intersection(shapely.box(25, 0, 26, 20)).area == 6 + by
    assert read_map(track).problems == []
    assert track["starts"] == [[29, 8], [29, 7]]
    assert [x for x, _ in track["finish"]["line"]] == [30, 30]
    assert (track["oil"], track["boosts"]) == (CIRCUIT["oil"], CIRCUIT["boosts"])
    middles = [filled(each).centroid.coords[0] for each in track["checkpoints"]]
    assert middles == [pytest.approx((52, 19.5)), pytest.approx((20.5, 32))]
    assert all(is_cut_by(track, each) for each in track["checkpoints"])


def test_a_start_that_loses_its_road_moves_to_the_nearest_point_behind_the_line():
    assert use("widen", by=-2.5)["starts"] == [[29, 8], [29, 7], [30, 7]]


def test_a_checkpoint_of_any_shape_still_reaches_both_walls():
    lens = [[48.5, 20], [50, 18], [54, 18], [55.5, 20], [52, 22]]
    track = use("widen", {**CIRCUIT, "checkpoints": [[lens]]}, by=3)
    assert is_cut_by(track, track["checkpoints"][0])


def test_a_sprints_finish_is_not_left_off_a_narrower_road():
    sprint = {**BLANK, "road": [box(5, 5, 55, 13)], "starts": [[8, 9]]}
    track = use("widen", {**sprint, "finish": {"area": [[[54, 5], [55, 5], [55, 13]]]}}, by=-4)
    assert read_map(track).problems == []


def test_a_wider_road_stops_short_of_its_next_stretch_and_of_the_sheets_edge():
    road = use("widen", {**BLANK, "road": [box(1, 1, 40, 12), box(6, 6, 35, 7)]}, by=4)["road"]
    assert holds(road, (7, 6.5), (20, 6.5), (34, 6.5), (20, 13.5)) == [False, False, False, True]
    assert filled(road).bounds[:2] == (0, 0)


def test_a_narrower_road_does_not_close_at_its_narrow_place():
    track = use("widen", {**CIRCUIT, "road": [box(5, 5, 55, 35), box(7, 11, 49, 29)]}, by=-3)
    assert holds(track["road"], (5.1, 20), (6.9, 20)) == [True, True]
    assert islands(filled(track["road"])) == 1


@pytest.mark.parametrize("by", [-2, 4])
@pytest.mark.parametrize("source", [*STARTERS, 0, 1, 2], ids=lambda each: Path(str(each)).stem)
def test_any_track_takes_a_new_width_from_its_walls_alone(source, by):
    is_seed = isinstance(source, int)
    before = RULES.generate_map(source).to_json() if is_seed else json.loads(source.read_text())
    track = use("widen", before, by=by)
    assert (filled(track["road"]).area - filled(before["road"]).area) * by > 0
    assert read_map(track).problems == []
    for old, new in zip(before.get("checkpoints", []), track["checkpoints"], strict=True):
        assert is_cut_by(track, new)
        assert filled(new).hausdorff_distance(filled(old)) < 5


def test_oil_that_overlaps_oil_is_oil():
    oil = use("add_oil", points=box(42, 6, 46, 10))["oil"]
    assert holds(oil, (41, 8), (42.5, 8), (45, 8)) == [True] * 3
    assert holds(use("add_oil", points=box(41, 7.5, 42, 8.5))["oil"], (41.5, 8)) == [True]


def test_a_stroke_that_goes_round_twice_leaves_no_dry_middle():
    oil = use("add_oil", points=[*box(20, 6, 26, 10), *box(21, 7, 25, 9)])["oil"]
    assert holds(oil, (23, 8)) == [True]


def test_oil_that_is_moved_onto_oil_is_oil():
    two = {**CIRCUIT, "oil": [box(40, 7, 43, 9), box(20, 7, 23, 9)]}
    oil = use("move_ring", two, area="oil", index=1, points=box(41, 7, 44, 9))["oil"]
    assert holds(oil, (21, 8), (40.5, 8), (42, 8), (43.5, 8)) == [False, True, True, True]


def test_a_wall_across_the_roads_edge_only_takes_road_away():
    road = use("add_wall", points=box(20, 2, 24, 7))["road"]
    assert holds(road, (22, 3), (22, 6), (22, 9)) == [False, False, True]


@pytest.mark.parametrize("grass", [box(1, 1, 4, 4), box(20, 15, 30, 25)])
def test_a_wall_on_the_grass_makes_no_road(grass):
    with pytest.raises(IllegalSetup, match="all on the grass"):
        use("add_wall", points=grass)


@pytest.mark.parametrize("order", [1, -1])
def test_a_track_can_be_drawn_as_its_two_walls_in_either_order(order):
    track = BLANK
    for wall in CIRCUIT["road"][::order]:
        track = use("add_wall", track, points=wall)
    assert filled(track["road"]).equals(filled(CIRCUIT["road"]))


def test_an_island_that_is_moved_over_the_outer_wall_makes_no_road_beyond_it():
    road = use("move_ring", area="road", index=1, points=box(11, 1, 49, 19))["road"]
    assert holds(road, (30, 3), (30, 8), (30, 25)) == [False, False, True]


def test_an_outer_wall_that_is_pulled_over_its_island_makes_no_road_of_the_island():
    road = use("move_ring", area="road", index=0, points=box(5, 15, 55, 35))["road"]
    assert holds(road, (30, 13), (30, 20), (30, 32)) == [False, False, True]


@pytest.mark.parametrize(
    ("tool", "document", "arguments", "code"),
    [
        ("widen", BLANK, {"by": 1}, "no_road"),
        ("add_oil", CIRCUIT, {"points": [[1, 1], [2, 2], [3, 3]]}, "empty_area"),
        ("add_wall", CIRCUIT, {"points": box(0, 0, 60, 40)}, "no_road"),
        ("add_wall", CIRCUIT, {"points": box(0, 0, 9000, 9)}, "off_sheet"),
        (
            "move_ring",
            CIRCUIT,
            {"area": "oil", "index": 1, "points": box(1, 1, 3, 3)},
            "bad_request",
        ),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(tool, document, arguments, code):
    with pytest.raises(IllegalSetup) as refusal:
        use(tool, document, **arguments)
    assert refusal.value.code == code
