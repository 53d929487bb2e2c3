"""Each sheet in words."""

from rules.registry import GAMES
from tests.rules.racetrack.positions import Table, circuit
from tests.rules.spacewars.positions import battle, rock
from tests.rules.sprouts.sketches import join, opening, play, preview


def test_a_driver_is_told_of_the_walls_the_way_on_and_the_rivals():
    speed, walls, road, rival = GAMES["racetrack"].whereabouts(Table(circuit(), 2).race, 0)
    assert speed.startswith("Your speed is zero.")
    assert walls == "Spaces of road before a wall: 9 left, 9 right, 1 up, 3 down."
    assert road.index("right") < road.index("4 up") < road.index("left")
    assert rival.startswith("The square is 2 down from you")


def test_a_pilot_is_told_angles_and_distances():
    state = battle((0, 500, 100), (1, 500, 160), terrain=[rock(420, 80, 450, 120)])
    assert GAMES["spacewars"].whereabouts(state, 0)[-1] == (
        "Ship 1: your flag 400 away at 180 degrees; an enemy flag 400 away at 0 degrees; "
        "terrain 50 away at 180 degrees; an enemy ship 60 away at 90 degrees; "
        "the edge 100 away at 270 degrees."
    )


def test_a_sprouts_player_is_told_which_spots_share_a_region():
    loop = join(0, 0, enclose=[1])
    assert preview(opening(), loop)["text"] == "One side has 1, 2, 5. The other has 1, 3, 4, 5."
    lives, *regions = GAMES["sprouts"].whereabouts(play(opening(), loop), 1)
    assert lives == "Lives: 1 has 1, 2 has 3, 3 has 3, 4 has 3, 5 has 1."
    assert regions == ["A region has 1, 3, 4, 5.", "A region has 1, 2, 5."]
