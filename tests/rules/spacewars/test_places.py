"""Whose turn it is, who goes out, and how a battle ends."""

from rules.spacewars import RULES
from rules.spacewars.state import Options
from tests.rules.spacewars.positions import SHIP, after, battle, field, ships


def result(state):
    assert not RULES.to_move(state)
    return state.ending, RULES.places(state)


def idle(state):
    """The seat to move launches a ship off the sheet."""
    (seat,) = RULES.to_move(state)
    x, y = state.map.generators[seat]
    return after(state, "launch", seat, (-10 if x < 500 else 1010, y))


def test_a_generator_launches_for_the_nearest_flag():
    state = battle(generators=[(800, 300), (100, 200), (450, 600)])
    assert [each.seat for each in state.generators] == [1, 0, 0]


def test_the_bases_of_unused_seats_are_left_off_the_sheet():
    state = RULES.start(field(4), Options(), RULES.markers[:2])
    assert [each.seat for each in state.flags] == [each.seat for each in state.generators] == [0, 1]


def test_there_is_no_cap_on_ships():
    state = battle(*((0, 300 + 30 * number, 400) for number in range(20)))
    assert len(after(state, "launch", 0, (200, 200)).ships) == 21


def test_a_seat_without_a_flag_leaves_the_sheet_and_is_skipped():
    state = after(battle((0, 800, 100), (1, 500, 500), seats=3), "move", SHIP, (900, 100))
    assert ships(state) == []
    assert [each.seat for each in state.generators] == [0, 2]
    assert (RULES.still_in(state), RULES.to_move(state)) == ({0, 2}, {2})


def test_a_seat_with_neither_ship_nor_generator_is_out():
    assert result(after(battle((0, 800, 200)), "fire", SHIP, (950, 200))) == ("last_flag", (1, 2))


def test_a_seat_with_only_a_ship_plays_on():
    state = after(battle((0, 800, 200), (1, 500, 500)), "fire", SHIP, (950, 200))
    assert RULES.to_move(state) == {1}


def test_all_of_a_lines_hits_apply_before_anyone_leaves():
    state = battle((0, 800, 100), (1, 950, 100), (2, 980, 100), seats=3, damage=(0, 2))
    assert ships(after(state, "fire", SHIP, (990, 100))) == [(0, 800, 100)]


def test_the_last_enemy_flag_wins_even_at_the_cost_of_the_last_ship():
    state = after(battle((0, 800, 100), unarmed=[0]), "move", SHIP, (900, 100))
    assert result(state) == ("last_flag", (1, 2))


def test_a_flag_that_is_not_the_last_does_not_save_the_last_ship():
    state = after(battle((0, 800, 100), seats=3, unarmed=[0]), "move", SHIP, (900, 100))
    assert result(state) == ("last_flag", (2, 2, 1))


def test_the_last_enemy_flag_does_not_win_at_the_cost_of_your_own():
    state = after(battle((0, 50, 100), damage=(2, 2)), "fire", SHIP, (950, 100))
    assert result(state) == ("nobody_left", (1, 1))


def test_last_ships_that_collide_tie():
    state = after(battle((0, 400, 300), (1, 500, 300), unarmed=[0, 1]), "move", SHIP, (550, 300))
    assert result(state) == ("nobody_left", (1, 1))


def test_going_out_later_places_higher():
    state = after(battle((0, 800, 600), (1, 200, 100), seats=3), "move", SHIP, (900, 600))
    assert result(after(state, "move", SHIP + 1, (100, 100))) == ("last_flag", (2, 1, 3))


def test_after_eighty_turns_each_the_least_damage_wins_and_equal_damage_ties():
    state = battle(seats=3, damage=(1, 0, 1))
    while RULES.to_move(state):
        state = idle(state)
    assert (state.ply, *result(state)) == (240, "turn_limit", (2, 1, 2))


def test_retiring_on_the_very_last_turn_ends_the_battle():
    state = idle(idle(battle(seats=3, damage=(2, 2), round=80)))
    state = RULES.apply(state, RULES.retire(state, frozenset([2])))
    assert result(state) == ("turn_limit", (1, 1, 3))


def test_retiring_out_of_turn_takes_nobodys_turn():
    state = battle((1, 500, 500), seats=3)
    state = RULES.apply(state, RULES.retire(state, frozenset([1])))
    assert (RULES.to_move(state), ships(state)) == ({0}, [])
    assert RULES.to_move(idle(state)) == {2}
