"""What the site relies on, for every game and every number of seats."""

import json
import pickle
from functools import cache
from random import Random
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

from rules import registry
from rules.documents import read_map
from rules.interface import IllegalMove, IllegalSetup
from rules.ranking import rank
from sheets.shapes import SHAPES
from sheets.svg import render
from tests.documents import STARTERS
from tests.fourth import stones

GAMES = registry.GAMES | {"stones": stones.RULES}
DOCUMENTS = [json.loads(path.read_bytes()) for path in sorted(STARTERS.glob("*/*.json"))]
DOCUMENTS.append(stones.DOCUMENT)
JUNK = [None, True, -1, 1e308, 10**30, float("nan"), "", "x\0", [], [[]], [1, 2, 3], {"a": {}}]


@pytest.fixture(autouse=True)
def _with_the_fourth_game():
    with patch.dict(registry.GAMES, GAMES):
        yield


@patch.dict(registry.GAMES, GAMES)
def tables():
    """Each game's seat counts, each on the first starter map that takes so many."""
    found = {}
    for document in DOCUMENTS:
        map = read_map(document).playable
        fewest, most = GAMES[map.kind].seat_range(map)
        for seats in range(fewest, most + 1):
            found.setdefault((map.kind, seats), map)
    return found


TABLES = tables()
every_table = pytest.mark.parametrize(("kind", "seats"), TABLES)
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def through_json(value):
    """As PostgreSQL gives it back: with its keys in another order, and no sign on a zero."""
    text = json.dumps(value, allow_nan=False, sort_keys=True)
    return json.loads(text, parse_float=lambda number: float(number) + 0.0)


@cache
def playthrough(kind, seats):
    """Every state of one game between easy bots, with options drawn by lot, and its records."""
    rules, rng = GAMES[kind], Random(seats)
    options = {option.name: rng.choice(option.choices).value for option in rules.options}
    state = rules.start(TABLES[kind, seats], rules.read_options(options), rules.markers[:seats])
    states, turns = [state], []
    while movers := rules.to_move(state):
        seat = rng.choice(sorted(movers))
        move = through_json(rules.bot_move(state, seat, "easy", rng, lambda: False))
        record = rules.resolve(state, seat, move, rng)
        state = rules.apply(state, record)
        states.append(state)
        turns.append((seat, move, record))
    return states, turns


@every_game
def test_a_game_has_starter_maps_and_a_shape_for_each_seat(rules):
    most = max(seats for kind, seats in TABLES if kind == rules.kind)
    assert len(set(rules.markers)) >= most
    assert set(rules.markers) <= set(SHAPES)


@every_game
def test_the_form_offers_exactly_the_options_and_their_defaults_first(rules):
    defaults = {option.name: option.choices[0].value for option in rules.options}
    assert rules.read_options({}).to_json() == defaults
    for option in rules.options:
        for choice in option.choices:
            assert (
                getattr(rules.read_options({option.name: choice.value}), option.name)
                == choice.value
            )


@every_game
def test_junk_options_are_refused(rules):
    for name in ["unknown", *(option.name for option in rules.options)]:
        for junk in JUNK:
            with pytest.raises(IllegalSetup, match=name):
                rules.read_options({name: junk})


@every_game
def test_junk_in_a_map_is_a_problem_and_never_an_exception(rules):
    document = next(each for each in DOCUMENTS if each["kind"] == rules.kind)
    for name in document:
        for junk in (None, 1e308, float("nan"), "x\0", [[[[[]]]]], {"a": {}}):
            assert read_map({**document, name: junk}).playable is None, (name, junk)


@every_table
def test_a_game_ends_with_a_ranking(kind, seats):
    rules, (states, _) = GAMES[kind], playthrough(kind, seats)
    places = rules.places(states[-1])
    assert len(places) == seats
    assert rank([(place,) for place in places]) == places
    assert not rules.still_in(states[-1])
    assert [state.ply for state in states] == list(range(len(states)))
    for state in states[:-1]:
        assert rules.to_move(state) <= rules.still_in(state) <= set(range(seats))


@every_table
def test_stored_states_and_records_carry_on_like_the_originals(kind, seats):
    rules, (states, turns) = GAMES[kind], playthrough(kind, seats)
    for before, (_, _, record), after in zip(states, turns, states[1:], strict=False):
        stored = rules.read_state(before.map, before.options, through_json(before.to_json()))
        read = rules.record_type.model_validate(through_json(record.to_json()))
        assert rules.apply(stored, read).to_json() == after.to_json()
    assert rules.scene(rules.apply(stored, read)) == rules.scene(states[-1])


@every_table
def test_a_move_depends_only_on_the_state_and_the_dice(kind, seats):
    rules, (states, turns) = GAMES[kind], playthrough(kind, seats)
    state, (seat, move, _) = states[len(turns) // 2], turns[len(turns) // 2]
    before = state.to_json()
    first, second = (rules.resolve(state, seat, move, Random(5)) for _ in range(2))
    assert first == second
    assert state.to_json() == before


@every_table
def test_junk_in_a_move_is_refused(kind, seats):
    rules, (states, turns) = GAMES[kind], playthrough(kind, seats)
    seat, move, _ = turns[0]
    spoilt = [{**move, name: junk} for name in [*move, "unknown"] for junk in JUNK[3:7]]
    for junk in [*JUNK, {}, *spoilt]:
        with pytest.raises(IllegalMove) as refusal:
            rules.resolve(states[0], seat, junk, Random(0))
        assert pickle.loads(pickle.dumps(refusal.value)).message == refusal.value.message != ""


@every_table
def test_every_position_can_be_shown_and_told(kind, seats):
    rules, (states, turns) = GAMES[kind], playthrough(kind, seats)
    names = [f"<player{seat}>" for seat in range(seats)]
    for state, (seat, _, record) in list(zip(states, turns, strict=False))[:: seats + 2]:
        assert through_json(rules.prompt(state, seat))
        assert names[seat] in rules.describe(record, names)
        assert all(sentence.endswith(".") for sentence in rules.whereabouts(state, seat))
        assert isinstance(rules.standing(state, seat), str)
    for state in (states[0], states[len(states) // 2], states[-1]):
        scene = rules.scene(state)
        assert all(item.ply is None or 0 <= item.ply < state.ply for item in scene.items)
        assert len(ElementTree.fromstring(render(scene, rules.progress(state)))) > 1


@every_table
def test_those_who_retire_sooner_are_placed_lower(kind, seats):
    rules, state = GAMES[kind], playthrough(kind, seats)[0][1]
    order = Random(seats).sample(range(seats), seats)
    for seat in order[: max(1, seats - 1)]:
        assert rules.to_move(state)
        state = rules.apply(state, rules.retire(state, frozenset([seat])))
        assert seat not in rules.still_in(state)
    assert not rules.to_move(state)
    expected = list(range(seats, 0, -1)) if seats > 1 else [None]
    assert [rules.places(state)[seat] for seat in order] == expected


@every_table
def test_a_bot_that_is_out_of_time_still_moves(kind, seats):
    rules, (states, turns) = GAMES[kind], playthrough(kind, seats)
    for level in ("easy", "medium", "hard"):
        move = rules.bot_move(states[1], turns[1][0], level, Random(1), lambda: True)
        assert (
            rules.apply(states[1], rules.resolve(states[1], turns[1][0], move, Random(1))).ply == 2
        )


@every_table
def test_all_who_are_left_can_retire_at_once_and_then_tie(kind, seats):
    rules, state = GAMES[kind], playthrough(kind, seats)[0][1]
    state = rules.apply(state, rules.retire(state, rules.still_in(state)))
    assert not rules.to_move(state)
    assert len(set(rules.places(state))) == 1
