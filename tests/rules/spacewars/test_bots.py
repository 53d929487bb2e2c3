"""How the bots play."""

from random import Random

import pytest

from rules.spacewars import RULES
from rules.spacewars.solver.analysis import play
from rules.spacewars.state import Options, read_traces
from tests.rules.spacewars.positions import SHIP, STARTERS, battle, field, wall

LEVELS = ["easy", "medium", "hard"]
every_level = pytest.mark.parametrize("level", LEVELS)
FIRST, BELT = STARTERS["1-first-contact"], STARTERS["3-the-belt"]


def tries(state, level, count=20):
    """The records of so many separate tries at seat 0's turn."""
    rng = Random(0)
    moves = (RULES.bot_move(state, 0, level, rng, lambda: False) for _ in range(count))
    return [RULES.resolve(state, 0, move, rng) for move in moves]


@every_level
def test_a_bot_rams_a_flag_within_reach(level):
    records = tries(battle((0, 850, 100)), level)
    assert {each.action for each in records} == {"move"}
    assert sum(each.out == (1,) for each in records) >= 10


@every_level
def test_a_bot_shoots_a_ship_that_threatens_its_flag(level):
    records = tries(battle((0, 160, 45), (1, 160, 100), (0, 500, 400), unarmed=[0]), level)
    assert {(each.action, each.ship) for each in records} == {("fire", SHIP)}


@every_level
@pytest.mark.parametrize("raider", [(150, 100), (140, 125), (125, 140)])
def test_a_bot_never_shoots_its_own_flag_behind_a_raider(level, raider):
    records = tries(battle((0, 200, 120), (1, *raider), unarmed=[0]), level, count=100)
    shots = [each for each in records if each.action == "fire"]
    assert [hit for each in shots for hit in each.hits if hit.what == "flag"] == []


@every_level
def test_a_bot_steers_round_a_wall(level):
    state = battle((0, 450, 100), unarmed=[0], terrain=[wall((500, 0), (500, 300))])
    records = tries(state, level)
    assert sum(each.crashed for each in records) <= 2
    assert sum(each.line[-1][1] > 150 for each in records) >= 15


@every_level
def test_a_bot_uses_all_three_actions(level):
    battles = [play(BELT, Options(), [level, level], Random(seed)) for seed in range(3)]
    actions = {trace.action for each in battles for trace in read_traces(each)}
    assert actions == {"launch", "move", "fire"}


@every_level
def test_a_bot_that_is_told_to_stop_still_moves_with_only_a_ship_or_only_a_generator(level):
    for state in (battle(), battle((0, 500, 300), unarmed=[0])):
        move = RULES.bot_move(state, 0, level, Random(0), lambda: True)
        record = RULES.resolve(state, 0, move, Random(0))
        assert (record.hits, record.stopped_by) == ((), None)


@pytest.mark.parametrize("ram_damage", [3, 2])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_bots_finish_a_battle_with_any_seats_and_option(seats, ram_damage):
    levels = [*LEVELS, "medium"][-seats:]
    state = play(STARTERS["5-four-corners"], Options(ram_damage=ram_damage), levels, Random(1))
    assert state.ending == "last_flag"


@pytest.mark.parametrize("size", [(100, 100), (4000, 100), (4000, 4000)])
def test_bots_play_on_the_smallest_and_the_largest_sheets(size):
    right = size[0] - 20
    sheet = field(size=size, flags=[(20, 20), (right, 20)], generators=[(20, 80), (right, 80)])
    assert play(sheet, Options(), ["medium", "easy"], Random(0)).ending


def test_hard_beats_easy():
    battles = [play(FIRST, Options(), ["easy", "hard"], Random(seed)) for seed in range(10)]
    assert sum(RULES.places(each) == (2, 1) for each in battles) >= 8
