"""Battles set up for a test, and lines that go exactly where the test says."""

from rules.spacewars import RULES
from rules.spacewars.map import Battlefield
from rules.spacewars.referee import follow
from rules.spacewars.state import Options, Piece
from tests.documents import STARTERS

STARTERS = {
    path.stem: Battlefield.model_validate_json(path.read_bytes())
    for path in sorted((STARTERS / "spacewars").glob("*.json"))
}
FLAGS = [(100, 100), (900, 100), (900, 600), (100, 600)]
GENERATORS = [(100, 200), (900, 200), (900, 500), (100, 500)]
"""Their ids are their seats."""
SHIP = 10
"""The id of the first ship that `battle` is given."""


def wall(*points):
    return {"points": points, "closed": False}


def rock(left, top, right, bottom):
    return {"points": [(left, top), (right, top), (right, bottom), (left, bottom)], "closed": True}


def document(seats=2, **changes):
    plain = {"format": 1, "kind": "spacewars", "title": "Open", "size": [1000, 700]}
    return {**plain, "flags": FLAGS[:seats], "generators": GENERATORS[:seats], **changes}


def field(seats=2, **changes):
    return Battlefield.model_validate(document(seats, **changes))


def battle(*ships, seats=2, ram_damage=3, damage=(), unarmed=(), round=1, **changes):
    """Ships are (seat, x, y). `damage` is by seat, and `unarmed` seats have no generator."""
    state = RULES.start(
        field(seats, **changes), Options(ram_damage=ram_damage), RULES.markers[:seats]
    )
    taken = dict(enumerate(damage))
    return state.model_copy(
        update={
            "ships": tuple(
                Piece(id=id, seat=seat, at=(x, y)) for id, (seat, x, y) in enumerate(ships, SHIP)
            ),
            "generators": tuple(each for each in state.generators if each.seat not in unarmed),
            "flags": tuple(
                flag.model_copy(update={"damage": taken.get(flag.seat, 0)}) for flag in state.flags
            ),
            "next_id": SHIP + len(ships),
            "round": round,
        }
    )


def line(state, action, id, *points):
    """The record of a line from a piece through these points."""
    piece = next(each for _, each in state.pieces() if each.id == id)
    return follow(state, action, piece, [piece.at, *points])


def after(state, action, id, *points):
    return RULES.apply(state, line(state, action, id, *points))


def ships(state):
    return [(ship.seat, *ship.at) for ship in state.ships]


def damage(state):
    return {flag.seat: flag.damage for flag in state.flags}


def move(action="launch", piece=0, angle=0, power=0.5):
    return {"action": action, "from": piece, "angle": angle, "power": power}
