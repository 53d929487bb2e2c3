"""The starter tracks."""

import pytest

from rules.racetrack import RULES
from tests.rules.racetrack.positions import STARTERS


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_sound_and_fair_to_eight_cars(name):
    track = STARTERS[name]
    analysis = RULES.analyse_map(track)
    assert [*RULES.check_map(track), *analysis.problems] == []
    assert RULES.seat_range(track) == (1, 8)
    assert max(analysis.par) - min(analysis.par) <= 1
    assert None not in analysis.par4


def test_the_first_race_takes_under_twenty_moves():
    assert max(RULES.analyse_map(next(iter(STARTERS.values()))).par) < 20


def test_the_starters_show_every_feature():
    tracks = STARTERS.values()
    assert any(track.oil for track in tracks)
    assert any(track.boosts for track in tracks)
    assert any(track.checkpoints for track in tracks)
    assert any(track.finish.area for track in tracks)
