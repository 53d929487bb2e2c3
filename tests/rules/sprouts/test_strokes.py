"""Freehand lines: what is forgiven, what is refused, and what is redrawn."""

from math import cos, sin
from random import Random

import pytest
import shapely

from bench.sprouts_drawing import lines_are_clean, narrowest_gaps
from tests.rules.sprouts.sketches import (
    circle,
    join,
    joins,
    opening,
    play,
    preview,
    refusal,
    spiral,
)

RULED = play(opening(), join(0, 1, path=[(300, 300), (700, 300)]))
"""A straight line along the top of the square."""


@pytest.mark.parametrize(
    ("between", "code", "at"),
    [
        ([(400, 200), (850, 200)], "crosses_line", (380, 300)),
        ([(400, 300)], "touches_line", (400, 300)),
        ([(400, 300), (450, 300)], "touches_line", (400, 300)),
        ([(600, 400), (400, 400)], "crosses_itself", (500, 500)),
        ([(600, 400), (600, 600), (500, 500), (500, 800)], "touches_itself", (500, 500)),
        ([(600, 400), (500, 500)], "touches_itself", (500, 500)),
        ([(500, 300)], "through_spot", (500, 300)),
        ([(500, 600), (300, 700), (500, 800)], "through_spot", (300, 700)),
        ([(500, 1200)], "off_sheet", (500, 1000)),
        ([(1e308, 500)], "off_sheet", (1000, 500)),
        ([(400 + n / 10, 600) for n in range(1_999)], "stroke_too_long", (700, 700)),
    ],
)
def test_a_faulty_stroke_is_refused_with_its_place(between, code, at):
    refused = refusal(RULED, join(3, 2, path=[(300, 700), *between, (700, 700)]))
    assert refused.code == code
    assert refused.at == pytest.approx(at, abs=0.01)


@pytest.mark.parametrize("path", [[], [(300, 300)], [(300, 300)] * 5])
def test_an_empty_stroke_is_refused(path):
    assert refusal(opening(), join(0, 0, path=path)).code == "empty_stroke"


def test_a_loop_with_no_inside_touches_itself():
    path = [(300, 300), (400, 400), (300, 300)]
    assert refusal(opening(), join(0, 0, path=path)).code == "touches_itself"


def test_a_stroke_must_reach_its_spots():
    refused = refusal(opening(), join(0, 1, path=[(300, 300), (500, 300)]))
    assert (refused.code, refused.at) == ("misses_spot", (500, 300))


def test_a_finger_may_begin_and_end_on_the_wrong_side_of_a_line():
    rng = Random(1)
    for _ in range(10):
        path = [(500 + rng.gauss(0, 2), y + rng.gauss(0, 2)) for y in range(280, 500, 8)]
        path += [(500 + n + rng.gauss(0, 2), 500 + n + rng.gauss(0, 2)) for n in range(0, 215, 6)]
        assert lines_are_clean(play(RULED, join(4, 2, path=path)))


def test_a_roomy_stroke_keeps_its_shape_and_moves_nothing():
    path = [(x, 700 + 60 * sin((x - 300) / 63.66)) for x in range(300, 701, 4)]
    game = play(RULED, join(3, 2, path=path))
    drawn = shapely.MultiLineString(game.lines[2:])
    assert drawn.hausdorff_distance(shapely.LineString(path)) < 4
    assert game.lines[:2] == RULED.lines
    assert not game.spots_were


@pytest.mark.parametrize("turn", [1, -1])
def test_a_stroke_encloses_what_it_goes_round(turn):
    game = opening([(200, 500), (400, 500), (850, 500)])
    game = play(game, join(0, 0, path=circle((200, 500), 200)[::turn]))
    assert (1, 2) not in joins(game)


def test_a_stroke_that_grazes_a_spot_is_redrawn_as_the_same_move():
    game = opening([(200, 500), (400, 500), (850, 500)])
    for radius, apart in ((100.1, True), (99.9, False)):
        move = join(0, 0, path=circle((200, 500), radius, 400))
        assert (
            shapely.LineString(preview(game, move)["line"]).distance(shapely.Point(400, 500)) > 20
        )
        assert ((1, 2) not in joins(play(game, move))) == apart


def test_the_smallest_loop_can_still_be_played_in():
    game = play(opening(), join(0, 0, path=circle((300, 300), 0.1)))
    assert narrowest_gaps(game)[1] > 0.02
    for way in range(3):
        assert lines_are_clean(play(game, join(0, 4, way=way)))


def test_the_tightest_spiral_leaves_a_small_state():
    path = [*spiral((300, 300), 200, 100), (700, 300)]
    game = play(opening(), join(0, 1, path=path))
    assert sum(map(len, game.lines)) < 100
    assert lines_are_clean(play(game, join(0, 2)))


def test_a_sparse_stroke_encloses_what_it_goes_round():
    game = opening([(300, 300), (500, 315), (900, 900)])
    path = [(300, 300), (300, 325), (700, 325), (700, 100), (300, 100), (300, 300)]
    for each in (path, path[::-1]):
        assert (1, 2) not in joins(play(game, join(0, 0, path=each)))


def test_a_sparse_stroke_through_a_spot_is_refused():
    game = opening([(300, 300), (700, 300), (500, 325)])
    path = [(300, 300), (300, 325), (700, 325), (700, 300)]
    assert refusal(game, join(0, 1, path=path)).code == "through_spot"


def overshot(by, drift):
    """A loop from (300, 500) round (450, 500), which carries on past where it began."""
    turns = [n / 100 for n in range(int(100 * (6.283 + by / 150)))]
    return [(450 - (150 + drift * t) * cos(t), 500 + (150 + drift * t) * sin(t)) for t in turns]


@pytest.mark.parametrize("by", [20, 45, 65, 75])
@pytest.mark.parametrize("drift", [-1, 0, 1])
@pytest.mark.parametrize("neighbour", [(800, 800), (230, 500)])
def test_a_loop_may_overshoot_its_spot(by, drift, neighbour):
    game = opening([(300, 500), (450, 500), neighbour])
    for path in (overshot(by, drift), overshot(by, drift)[::-1]):
        shown = preview(game, join(0, 0, path=path))
        inside = shapely.Polygon(shown["line"])
        assert [inside.contains(shapely.Point(spot.at)) for spot in game.spots[1:]] == [True, False]


def test_an_overshoot_does_not_excuse_or_hide_a_real_crossing():
    path = [(300, 500), (700, 700), (700, 500), (400, 700), (310, 400), (310, 565)]
    refused = refusal(opening([(300, 500), (800, 100)]), join(0, 0, path=path))
    assert refused.code == "crosses_itself"
    assert refused.at == pytest.approx((528.57, 614.29), abs=0.01)


def test_reach_goes_by_the_longer_side():
    game = opening([(300, 50), (1700, 50)], (2000, 100))
    for x in (150, 350, 450):
        assert lines_are_clean(play(game, join(0, 1, path=[(x, 50), (1700, 50)])))
    assert refusal(game, join(0, 1, path=[(550, 50), (1700, 50)])).code == "misses_spot"


@pytest.mark.parametrize("more", [{"way": 0}, {"way": 1}, {"enclose": [2]}])
def test_a_stroke_takes_no_directions(more):
    move = join(0, 1, path=[(300, 300), (700, 300)], **more)
    assert refusal(opening(), move).code == "malformed_move"
