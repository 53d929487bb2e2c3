"""The words, the prompt and the drawing."""

import pytest

from rules.spacewars import RULES
from sheets.svg import render
from tests.rules.spacewars.positions import SHIP, after, battle, line, wall

STATE = battle((0, 750, 100), (1, 800, 100), (0, 750, 50), terrain=[wall((700, 0), (700, 150))])


def roles(state, ply=...):
    return [item.style.role for item in RULES.scene(state).items if ply in (..., item.ply)]


@pytest.mark.parametrize(
    ("action", "id", "to", "words"),
    [
        ("launch", 0, (200, 200), "launched a ship."),
        ("launch", 0, (-5, 200), "launched a ship, which was lost off the sheet."),
        ("move", SHIP, (650, 100), "moved a ship, which crashed into terrain."),
        ("move", SHIP, (850, 100), "moved a ship, which crashed and destroyed your ship."),
        ("fire", SHIP, (750, 200), "fired and missed."),
        ("fire", SHIP, (650, 100), "fired, and terrain stopped the shot."),
        ("fire", SHIP, (750, 20), "fired and destroyed their own ship."),
        ("fire", SHIP, (950, 100), "fired and destroyed your ship and damaged your flag."),
    ],
)
def test_a_flick_is_told_in_a_sentence(action, id, to, words):
    assert RULES.describe(line(STATE, action, id, to), ["Ada", "You"]) == f"Ada {words}"


def test_the_standing_counts_ships_and_damage():
    state = after(STATE, "fire", SHIP, (950, 100))
    assert [RULES.standing(state, seat) for seat in (0, 1)] == ["2 ships", "no ships, 1 damage"]


def test_the_prompt_offers_each_action_the_seats_own_pieces():
    fleet = [SHIP, SHIP + 2]
    assert RULES.prompt(STATE, 0)["actions"] == {"launch": [0], "move": fleet, "fire": fleet}


def test_a_hit_is_scribbled_out_and_a_flag_shows_its_damage():
    state = after(STATE, "fire", SHIP, (950, 100))
    assert roles(state, ply=0) == ["shot", "scribble"]
    assert roles(state).count("damage") == 1


def test_a_ship_arrives_with_its_line():
    assert roles(after(STATE, "launch", 0, (200.25, 200.35)), ply=0) == ["flick", "reach", "piece"]


def test_lines_fade_after_a_round_and_stay():
    state = STATE
    for id in (SHIP, SHIP + 1, SHIP):
        state = after(state, "fire", id, (770, 250))
    assert [role for role in roles(state) if "shot" in role] == ["old-shot", "shot", "shot"]


def test_the_pieces_of_a_seat_that_is_out_are_rubbed_out():
    state = RULES.apply(STATE, RULES.retire(STATE, frozenset([1])))
    assert {item.style.role for item in RULES.scene(state).items if item.seat == 1} == {"erased"}


def test_the_diagrams_can_be_drawn():
    assert all(render(scene, name) for name, scene in RULES.diagrams().items())


@pytest.mark.parametrize(("to", "passes"), [((260, 220), True), ((120, 260), False)])
def test_the_lessons_move_must_go_towards_the_enemy(to, passes):
    step = RULES.lesson()[1]
    record = line(step.position, "move", 2, to)
    assert not record.crashed
    assert step.judge(record, RULES.apply(step.position, record)) == passes
