"""Which sheets can be played."""

import pytest

from bench.sprouts_drawing import STARTERS
from rules.sprouts import RULES
from rules.sprouts.map import Sheet
from tests.rules.sprouts.sketches import SQUARE, sheet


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
