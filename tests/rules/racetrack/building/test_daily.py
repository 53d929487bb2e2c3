"""The daily track."""

from random import Random

import pytest

from rules.documents import read_map
from rules.racetrack import RULES
from rules.racetrack.building import daily
from rules.racetrack.state import Options
from rules.values import warning


def time_trial(challenge):
    return RULES.start(read_map(challenge.document).map, Options(), RULES.markers[:1])


@pytest.mark.parametrize("seed", range(4))
def test_a_daily_track_has_no_warning_and_its_best_line_scores_par(seed):
    challenge = RULES.daily.make(seed, seed)
    race = time_trial(challenge)
    analysis = RULES.analyse_map(race.map)
    assert (RULES.check_map(race.map), analysis.problems) == ([], ())
    assert (race.map.credit, challenge.opening) == ("Pencil Games", None)
    for point in analysis.line[1:]:
        race = RULES.apply(race, RULES.resolve(race, 0, {"to": list(point)}, Random(0)))
    moves, fraction = RULES.daily.score(race)
    assert 22 <= moves == challenge.par <= 35
    assert 0 < fraction <= 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda analysis: {"problems": (warning("unfair_starts", "Unfair"),)},
        lambda analysis: {"par": (21,), "line": ((0, 0),) * 22},
        lambda analysis: {"par": (36,), "line": ((0, 0),) * 37},
        lambda analysis: {"line": analysis.line[:-1]},
    ],
    ids=["a warning", "too short", "too long", "a better start"],
)
def test_an_unfit_track_is_passed_over(monkeypatch, spoil):
    first = RULES.daily.make(2, 0).document

    def analyse(track):
        analysis = RULES.analyse_map(track)
        is_first = track.to_json()["road"] == first["road"]
        return analysis.model_copy(update=spoil(analysis) if is_first else {})

    monkeypatch.setattr(daily, "analyse_map", analyse)
    assert RULES.daily.make(2, 0).document != first


def test_a_driver_who_gives_up_has_no_score():
    race = time_trial(RULES.daily.make(2, 0))
    assert RULES.daily.score(RULES.apply(race, RULES.retire(race, frozenset([0])))) is None
