"""Games as they were stored. They must replay for ever, so their files are never made again."""

import json
from pathlib import Path

import pytest

from rules.registry import GAMES

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*/*.json"))


def test_every_game_has_recordings():
    assert {path.parent.name for path in RECORDED} >= set(GAMES)


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_recorded_game_replays(path):
    game = json.loads(path.read_bytes())
    rules = GAMES[game["map"]["kind"]]
    map, options = rules.map_type.model_validate(game["map"]), rules.read_options(game["options"])
    state = rules.start(map, options, game["markers"])
    for move in game["moves"]:
        assert move["seat"] in (rules.to_move(state) if move["move"] else rules.still_in(state))
        state = rules.apply(state, rules.record_type.model_validate(move["record"]))
    assert state.to_json() == rules.read_state(map, options, game["state"]).to_json()
    assert not rules.to_move(state)
    assert list(rules.places(state)) == game["places"]
