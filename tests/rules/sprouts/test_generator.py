"""Invented sheets."""

from rules.sprouts import RULES


def test_invented_sheets_are_sound_and_have_three_to_nine_spots():
    sheets = [RULES.generate_map(seed) for seed in range(100)]
    assert not any(RULES.check_map(sheet) for sheet in sheets)
    assert {len(sheet.spots) for sheet in sheets} == set(range(3, 10))


def test_the_seed_alone_decides_the_sheet():
    assert RULES.generate_map(1) == RULES.generate_map(1) != RULES.generate_map(2)
