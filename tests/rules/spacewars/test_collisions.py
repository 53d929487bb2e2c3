"""The three actions, and each cell of the collision table."""

import pytest

from rules.spacewars import RULES
from tests.rules.spacewars.positions import SHIP, after, battle, damage, line, rock, ships, wall

flying = pytest.mark.parametrize(("action", "id"), [("move", SHIP), ("launch", 0)])
any_terrain = pytest.mark.parametrize(
    "terrain", [wall((200, 150), (200, 350)), rock(200, 150, 220, 350)], ids=["wall", "asteroid"]
)


def ready(action, *others, **changes):
    """Seat 0 has a generator at (100, 200), and unless it will launch, a ship at (140, 200)."""
    return battle(*([] if action == "launch" else [(0, 140, 200)]), *others, **changes)


def test_nobody_starts_with_a_ship():
    assert battle().ships == ()


@flying
def test_a_flying_ship_ends_at_the_end_of_the_line(action, id):
    assert ships(after(ready(action), action, id, (250, 230))) == [(0, 250, 230)]


def test_a_firing_ship_stays():
    assert ships(after(ready("fire"), "fire", SHIP, (250, 230))) == [(0, 140, 200)]


def test_a_shot_destroys_a_ship():
    assert ships(after(ready("fire", (1, 200, 200)), "fire", SHIP, (250, 200))) == [(0, 140, 200)]


def test_a_shot_destroys_a_generator():
    state = after(battle((0, 800, 200), (1, 500, 500)), "fire", SHIP, (950, 200))
    assert [each.seat for each in state.generators] == [0]
    assert len(state.ships) == 2


def test_a_shot_does_one_damage_and_three_destroy_a_flag():
    state = battle((0, 800, 100))
    for expected in ({0: 0, 1: 1}, {0: 0, 1: 2}, {0: 0}):
        state = after(state, "fire", SHIP, (950, 100))
        assert damage(state) == expected


@any_terrain
def test_terrain_stops_a_shot(terrain):
    state = ready("fire", (1, 250, 200), terrain=[terrain])
    record = line(state, "fire", SHIP, (300, 200))
    assert (record.line[-1], record.stopped_by) == ((200, 200), "terrain")
    assert RULES.apply(state, record).ships == state.ships


def test_the_edge_stops_a_shot():
    state = battle((0, 500, 50))
    record = line(state, "fire", SHIP, (500, -50))
    assert (record.line[-1], record.stopped_by) == ((500, 0), "edge")
    assert RULES.apply(state, record).ships == state.ships


@flying
def test_flying_into_a_ship_destroys_both(action, id):
    assert ships(after(ready(action, (1, 200, 200)), action, id, (250, 200))) == []


@flying
def test_flying_into_a_generator_destroys_both(action, id):
    state = after(ready(action, (1, 500, 500)), action, id, (950, 200))
    assert [each.seat for each in state.generators] == [0]
    assert ships(state) == [(1, 500, 500)]


@flying
def test_flying_into_a_flag_destroys_both(action, id):
    state = after(ready(action), action, id, (900, 100))
    assert (ships(state), damage(state)) == ([], {0: 0})


@flying
@any_terrain
def test_flying_into_terrain_destroys_the_ship(action, id, terrain):
    state = after(ready(action, (1, 250, 200), terrain=[terrain]), action, id, (300, 200))
    assert ships(state) == [(1, 250, 200)]


@flying
def test_a_ship_that_flies_off_the_sheet_is_lost(action, id):
    assert ships(after(ready(action), action, id, (-10, 350))) == []


def test_one_shot_can_hit_several_things():
    state = after(battle((0, 750, 100), (1, 800, 100), (1, 840, 105)), "fire", SHIP, (950, 100))
    assert (ships(state), damage(state)) == ([(0, 750, 100)], {0: 0, 1: 1})


def test_a_flying_ship_stops_at_the_first_thing_it_meets():
    state = battle((0, 750, 100), (1, 840, 100), (1, 800, 100))
    record = line(state, "move", SHIP, (950, 100))
    assert record.line[-1] == (788, 100)
    state = RULES.apply(state, record)
    assert (ships(state), damage(state)) == ([(1, 840, 100)], {0: 0, 1: 0})


def test_a_line_ignores_old_lines_and_wrecks():
    state = after(battle((0, 400, 300), (1, 500, 300), (1, 500, 200)), "fire", SHIP, (550, 300))
    assert (1, 500, 400) in ships(after(state, "move", SHIP + 2, (500, 400)))


def test_your_own_ships_generators_and_flag_can_be_hit():
    state = after(battle((0, 100, 300), (0, 100, 250)), "fire", SHIP, (100, 50))
    assert (ships(state), damage(state)) == ([(0, 100, 300)], {0: 1, 1: 0})
    assert [each.seat for each in state.generators] == [1]


@pytest.mark.parametrize(
    ("what", "y", "radius"), [("ship", 400, 12), ("generator", 200, 14), ("flag", 100, 18)]
)
def test_a_piece_is_hit_within_its_circle(what, y, radius):
    for aside, hits in ((radius, [what]), (radius + 0.01, [])):
        state = battle((0, 800, y + aside), (1, 900, 400))
        assert [hit.what for hit in line(state, "fire", SHIP, (950, y + aside)).hits] == hits


def test_with_the_option_a_ram_does_two_damage():
    state = battle((0, 800, 100), (0, 900, 30), ram_damage=2)
    state = after(state, "move", SHIP, (900, 100))
    assert (ships(state), damage(state)) == ([(0, 900, 30)], {0: 0, 1: 2})
    assert damage(after(state, "fire", SHIP + 1, (900, 120))) == {0: 0}
