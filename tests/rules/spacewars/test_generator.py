"""Invented battlefields."""

from math import dist

import pytest

from rules.spacewars import RULES

SEEDS = range(30)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_invented_battlefield_is_sound_and_looks_the_same_from_every_flag(seed):
    field = RULES.generate_map(seed)
    assert RULES.check_map(field) == []
    points = [
        *field.flags,
        *field.generators,
        *(at for each in field.terrain for at in each.points),
    ]
    first, *others = [sorted(dist(flag, at) for at in points) for flag in field.flags]
    assert all(view == pytest.approx(first) for view in others)


def test_the_seed_alone_decides_the_battlefield():
    assert RULES.generate_map(1) == RULES.generate_map(1) != RULES.generate_map(2)
