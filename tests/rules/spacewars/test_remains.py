"""What is left on the sheet."""

from rules.spacewars import RULES
from rules.spacewars.state import read_traces, read_wrecks
from tests.rules.spacewars.positions import SHIP, after, battle, line, wall


def remains(text):
    return [(wreck.seat, wreck.what) for wreck in read_wrecks(text)]


def test_a_battle_opens_in_round_one_with_whole_flags():
    state = RULES.start(battle().map, RULES.read_options({}), RULES.markers[:2])
    assert (state.round, [flag.damage for flag in state.flags]) == (1, [0, 0])


def test_a_flag_that_is_only_damaged_is_no_wreck():
    state = after(battle((0, 800, 100)), "fire", SHIP, (850, 100), (950, 100))
    assert (state.wrecks, state.erased) == ("", "")
    assert read_traces(state)[0].points == [(800, 100), (850, 100), (950, 100)]


def test_a_seat_whose_flag_is_wrecked_has_the_rest_rubbed_out():
    state = after(battle((0, 800, 100), (1, 500, 500)), "move", SHIP, (950, 100))
    assert remains(state.wrecks) == [(1, "flag"), (0, "ship")]
    assert remains(state.erased) == [(1, "generator"), (1, "ship")]
    assert RULES.still_in(state) == set()


def test_a_seat_that_loses_its_last_piece_has_its_flag_rubbed_out():
    state = after(battle((0, 800, 200)), "fire", SHIP, (950, 200))
    assert (remains(state.wrecks), remains(state.erased)) == ([(1, "generator")], [(1, "flag")])


def test_a_piece_that_is_met_just_as_the_line_is_stopped_is_hit():
    shot = line(battle((0, 400, 300), (1, 500, 300)), "move", SHIP, (600, 300))
    x = shot.line[-1][0]
    walled = battle((0, 400, 300), (1, 500, 300), terrain=[wall((x, 200), (x, 400))])
    assert [hit.what for hit in line(walled, "fire", SHIP, (600, 300)).hits] == ["ship"]


def test_losing_a_ship_does_not_mend_a_flag():
    state = after(battle((0, 400, 300), (1, 500, 300), damage=(0, 2)), "fire", SHIP, (600, 300))
    assert [flag.damage for flag in state.flags] == [0, 2]


def test_a_crash_at_minus_zero_is_written_as_one_at_zero():
    state = battle((0, 50, 300))
    crash = line(state, "move", SHIP, (-50, 300)).model_copy(
        update={"line": ((50, 300), (25, 300), (-0.0, 300))}
    )
    state = RULES.apply(state, crash)
    assert state.traces == "0,0,move,50.0,300.0,25.0,300.0,0.0,300.0 "
    assert state.wrecks == "0,0,ship,0.0,300.0 "
