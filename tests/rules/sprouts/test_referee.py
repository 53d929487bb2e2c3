"""The rules, and the moves that the server draws."""

from itertools import combinations

import pytest
import shapely

from rules.sprouts import RULES
from tests.rules.sprouts.sketches import join, joins, opening, play, preview, record, refusal

PAIR = [(330, 500), (670, 500)]


def lives(game):
    return [spot.lives for spot in game.spots]


def test_a_line_takes_a_life_at_each_end_and_its_new_spot_has_one():
    game = play(opening(), join(1, 0))
    assert lives(game) == [2, 2, 3, 3, 1]
    at = [spot.at for spot in game.spots]
    assert [(line[0], line[-1]) for line in game.lines] == [(at[1], at[4]), (at[4], at[0])]
    assert RULES.to_move(game) == {1}


def test_a_loop_takes_two_lives():
    game = play(opening(), join(0, 0))
    assert lives(game) == [1, 3, 3, 3, 1]
    assert (0, 0) not in joins(game)
    assert refusal(game, join(0, 0)).code == "too_few_lives"


def test_a_spot_with_three_lines_is_dead():
    game = play(opening(), join(0, 0), join(0, 1))
    refused = refusal(game, join(2, 0))
    assert (refused.code, refused.at) == ("dead_spot", game.spots[0].at)


@pytest.mark.parametrize(("asked", "share"), [({}, 0.5), ({"spot": 0.2}, 0.2), ({"spot": 1}, 0.98)])
def test_the_new_spot_goes_where_the_player_likes(asked, share):
    shown = preview(opening(), join(1, 0, **asked))
    along = shapely.LineString(shown["line"]).project(shapely.Point(shown["spot"]), normalized=True)
    assert along == pytest.approx(share, abs=0.002)


def test_what_a_loop_encloses_is_cut_off_from_the_rest():
    game = play(opening(), join(0, 0, enclose=[2]))
    assert {(0, 2), (2, 4), (1, 3)} <= joins(game)
    assert not {(1, 2), (2, 3)} & joins(game)
    assert refusal(game, join(1, 2)).code == "cut_off"


def test_any_spot_names_its_whole_group():
    game = play(opening(), join(1, 2))
    assert record(game, join(0, 0, enclose=[1])) == record(game, join(0, 0, enclose=[4, 2]))


def test_every_way_and_every_choice_of_groups_is_drawn_as_asked():
    game = play(opening(), join(0, 1))
    for ends, ways in {(0, 1): 2, (0, 4): 4, (0, 0): 2}.items():
        pictures = set()
        for way in range(ways):
            for enclose in (each for count in range(3) for each in combinations((2, 3), count)):
                shown = preview(game, join(*ends, way=way, enclose=enclose))
                pocket = shapely.make_valid(shapely.Polygon(shown["regions"][0][0]))
                inside = [s.id for s in game.spots[2:4] if pocket.contains(shapely.Point(s.at))]
                assert inside == list(enclose)
                assert [group["spot"] for group in shown["groups"] if group["enclosed"]] == inside
                assert (shown["ways"], shown["way"]) == (ways, way)
                pictures.add(str(shown["line"]))
        assert len(pictures) == 4 * ways


def test_the_game_ends_when_no_region_has_two_lives():
    game = play(opening(PAIR), join(0, 0), join(1, 1), join(1, 0))
    assert RULES.to_move(game) == {1}
    game = play(game, join(2, 3, way=0))
    assert RULES.to_move(game) == {0}
    game = play(game, join(4, 5))
    assert not RULES.to_move(game)
    assert RULES.places(game) == (1, 2)
    assert "only one life is left" in RULES.progress(game)


def test_live_spots_that_are_walled_apart_end_the_game():
    game = play(opening(PAIR), join(0, 0), join(1, 1))
    game = play(game, join(0, 2, way=inner_way(game, 0, 2)))
    game = play(game, join(1, 3, way=inner_way(game, 1, 3)))
    assert sum(lives(game)) == 2
    assert RULES.places(game) == (2, 1)
    assert "walled apart" in RULES.progress(game)


def inner_way(game, start, end):
    ways = range(preview(game, join(start, end))["ways"])
    return next(way for way in ways if not preview(game, join(start, end, way=way))["groups"])


def test_players_who_leave_together_tie():
    game = opening()
    assert RULES.places(RULES.apply(game, RULES.retire(game, frozenset([0, 1])))) == (1, 1)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (join(0, 4), "no_such_spot"),
        (join(0, 1, way=1), "no_such_way"),
        (join(0, 1, enclose=[2]), "cannot_enclose"),
        (join(0, 0, enclose=[0]), "cannot_enclose"),
        (join(0, 0, enclose=[40]), "cannot_enclose"),
        (join(0, True), "malformed_move"),
        (join(0, "1"), "malformed_move"),
        (join(0, -1), "malformed_move"),
        (join(0, 1, spot=1.5), "malformed_move"),
        (join(0, 1, path=[[1, 2, 3]]), "malformed_move"),
        (join(0, 1, path=[[1, float("inf")]]), "malformed_move"),
        (join(0, 0, path=[[1, 1], [2, 2]], enclose=[1]), "malformed_move"),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(move, code):
    assert refusal(opening(), move).code == code


def test_once_a_player_has_left_nobody_is_in_the_game():
    assert RULES.still_in(RULES.apply(opening(), RULES.retire(opening(), frozenset([0])))) == set()


def test_a_refusal_names_what_there_is_to_choose_from():
    assert "from 0 to 3." in refusal(opening(), join(0, 4)).message
    assert "The last is 0." in refusal(opening(), join(0, 1, way=1)).message


def test_a_spot_that_cannot_be_enclosed_is_pointed_out():
    game = opening()
    assert refusal(game, join(0, 0, enclose=[1, 0])).at == game.spots[0].at
    assert refusal(game, join(0, 0, enclose=[4])).at is None
