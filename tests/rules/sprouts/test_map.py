"""Which sheets can be played."""

from itertools import combinations
from math import dist

import pytest

from bench.sprouts_drawing import STARTERS
from rules.sprouts import RULES
from rules.sprouts.map import Sheet, unit_of
from tests.rules.sprouts.sketches import SQUARE, opening, sheet


@pytest.mark.parametrize(
    ("spots", "size", "problems"),
    [
        (SQUARE, (1000, 1000), []),
        ([(5, 5), (15, 5)], (20, 14), []),
        (SQUARE[:1], (1000, 1000), [("error", "spot_count")]),
        ([(70 * n, 500) for n in range(1, 14)], (1000, 1000), [("error", "spot_count")]),
        ([(0, 500), (500, 1001)], (1000, 1000), [("error", "off_sheet")] * 2),
        ([(500, 500), (500.01, 500)], (1000, 1000), [("error", "same_place")]),
        ([(500, 500), (501, 500)], (1000, 1000), [("warning", "crowded")]),
        (SQUARE, (0, 1000), [("error", "bad_size")]),
        (SQUARE, (10_000, 10), [("error", "bad_size")]),
    ],
)
def test_a_sheet_is_checked(spots, size, problems):
    assert [(each.level, each.code) for each in RULES.check_map(sheet(spots, size))] == problems


def test_there_is_a_faultless_starter_for_two_to_nine_spots_and_three_comes_first():
    sheets = [Sheet.model_validate_json(path.read_bytes()) for path in sorted(STARTERS.iterdir())]
    assert [len(each.spots) for each in sheets] == [3, 2, 4, 5, 6, 7, 8, 9]
    assert not any(map(RULES.check_map, sheets))
    assert RULES.analyse_map(sheets[0]).summary == "3 spots"


def test_spots_with_room_begin_exactly_where_the_map_has_them():
    for path in STARTERS.iterdir():
        starter = Sheet.model_validate_json(path.read_bytes())
        assert (
            tuple(spot.at for spot in opening(starter.spots, starter.size).spots) == starter.spots
        )
    assert opening([(1, 1), (40, 40)]).spots[1].at == (40, 40)


@pytest.mark.parametrize("size", [(1, 1), (1000, 1000), (20, 1), (100, 2000)])
def test_spots_without_room_are_given_some(size):
    heap = [(x / 16, y / 16) for x in range(1, 5) for y in range(1, 4)]
    places = [spot.at for spot in opening(heap, size).spots]
    assert min(dist(*pair) for pair in combinations(places, 2)) >= 0.06 * unit_of(size)
    assert min(min(x, y, size[0] - x, size[1] - y) for x, y in places) >= 0.03 * unit_of(size)
