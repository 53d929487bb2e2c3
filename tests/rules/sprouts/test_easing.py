"""Whole games: the drawing stays clean and roomy, and always shows the true position."""

import json
from random import Random

import pytest
import shapely

from bench.sprouts_drawing import lines_are_clean, narrowest_gaps, random_game, sheet_of
from tests.rules.sprouts.sketches import joins, opening

HUDDLE = [(500 + n % 2 / 16, 500 + n // 2 / 16) for n in range(4)]
GAMES = {
    "three spots": (opening(sheet_of(3).spots), False),
    "nine spots": (opening(sheet_of(9).spots), False),
    "twelve spots": (opening(sheet_of(12).spots), False),
    "awkward strokes": (opening(sheet_of(4).spots), True),
    "huddled spots": (opening(HUDDLE), False),
    "spots by the edge": (opening([(1 / 16, 1 / 16), (999.9, 500), (500, 1)]), False),
    "a tiny sheet": (opening([(0.25, 0.25), (0.75, 0.5), (0.25, 0.75)], (1, 1)), False),
    "a strip": (opening([(2000, 250), (5000, 250), (8000, 250)], (10_000, 500)), False),
}


def joins_by_shapely(game):
    """A second opinion: two spots can be joined if they touch the same face."""
    edge = shapely.box(0, 0, *game.map.size).boundary
    faces = shapely.polygonize([edge, *map(shapely.LineString, game.lines)]).geoms
    live = [spot for spot in game.spots if spot.lives]
    return {
        (first.id, second.id)
        for face in faces
        for spots in [[spot for spot in live if face.intersects(shapely.Point(spot.at))]]
        for first in spots
        for second in spots
        if first.id < second.id or (first is second and first.lives > 1)
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_random_game_is_drawn_truly_and_with_room(name):
    start, tight = GAMES[name]
    for turn in random_game(start, Random(name), tight):
        game = turn.game
        assert turn.as_intended
        assert lines_are_clean(game)
        assert joins(game) == joins_by_shapely(game)
        assert bool(game.losers) == (not joins(game))
        assert len(json.dumps(game.to_json())) < 60_000
        if game.ply > 2:
            assert narrowest_gaps(game)[1] * max(game.map.size) > 0.02 * min(game.map.size)
    assert 2 * len(start.spots) <= game.ply < 3 * len(start.spots)
