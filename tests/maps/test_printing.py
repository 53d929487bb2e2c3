from itertools import product

import pytest

from maps.printing import CAPTION, TALL, WIDE, for_squares
from sheets.scene import Scene


def layout(width, height, credit_letters=0):
    return for_squares(Scene((width, height), [], 0.75), credit_letters)


@pytest.mark.parametrize("size", [(50, 30), (36, 43), (30, 36), (38, 30)])
def test_a_track_stays_on_one_page_if_either_way_up_gives_full_squares(size):
    assert layout(*size).parts == []


def test_a_long_credit_takes_room_from_the_track():
    assert [each.name for each in layout(50, 30, credit_letters=400).parts] == ["A1"]


@pytest.mark.parametrize(("size", "count"), [((51, 30), 2), ((73, 48), 3), ((150, 150), 20)])
def test_parts_fit_their_pages_and_every_square_is_whole_on_one(size, count):
    found = layout(*size)
    width, height = WIDE if found.wide else TALL
    assert len(found.parts) == count
    assert all(each.size[0] <= width and each.size[1] <= height - CAPTION for each in found.parts)
    windows = [each.window for each in found.parts]
    for x, y in product(*map(range, size)):
        assert any(a <= x and b <= y and x + 1 <= c and y + 1 <= d for a, b, c, d in windows)
