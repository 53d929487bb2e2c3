"""Small maps, and ways round them."""

from pathlib import Path

STARTERS = Path(__file__).parent.parent / "maps/starters"

# A straight road. From rest, speeding up all the way finishes on the fourth move.
DRAG = {
    "format": 1,
    "kind": "racetrack",
    "title": "Drag",
    "size": [16, 10],
    "road": [[[1, 1], [15, 1], [15, 9], [1, 9]]],
    "starts": [[2, 3], [2, 5], [2, 7]],
    "finish": {"area": [[[11.5, 1], [15, 1], [15, 9], [11.5, 9]]]},
}


def flat_out(game, seat):
    """The Racetrack move that speeds up to the right."""
    car = game["state"]["cars"][seat]
    return {"to": [car["at"][0] + car["velocity"][0] + 1, car["at"][1] + car["velocity"][1]]}


# Two bases a couple of flicks apart.
SKIRMISH = {
    "format": 1,
    "kind": "spacewars",
    "title": "Skirmish",
    "size": [500, 500],
    "flags": [[60, 80], [440, 80]],
    "generators": [[60, 200], [440, 200]],
    "terrain": [{"points": [[130, 60], [160, 60], [160, 130], [130, 130]], "closed": True}],
}
