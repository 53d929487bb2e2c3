"""Referees a battle: the start, the three actions, what a line hits, going out and the end."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Annotated

from pydantic import Field

from phrases import phrase
from rules.interface import IllegalMove, Seats, read_move
from rules.spacewars.geometry.flick import flick
from rules.spacewars.geometry.obstacles import Barrier, cut, entry, obstacles_of
from rules.spacewars.map import RADIUS, Battlefield, What, owner
from rules.spacewars.state import (
    Action,
    Battle,
    Ending,
    Flag,
    Hit,
    Options,
    Piece,
    Record,
    take_hits,
)
from rules.values import Value
from sheets.scene import Point

MAX_TURNS = 80
FATAL_DAMAGE = 3
SHOT_DAMAGE = 1


class Move(Value):
    action: Action
    piece: Annotated[int, Field(strict=True, alias="from")]
    """The id of a generator, to launch, or of a ship, to move or fire."""
    angle: Annotated[float, Field(strict=True, ge=-360, le=360)]
    """In degrees: 0 is to the right, and 90 is down."""
    power: Annotated[float, Field(strict=True, ge=0, le=1)]
    """More of it makes the line longer, and scatters it more. See the prompt's `cones`."""


def start(field: Battlefield, options: Options, markers: Sequence[str]) -> Battle:
    seats = range(len(markers))
    generators = (
        Piece(id=id, seat=owner(field, at), at=at) for id, at in enumerate(field.generators)
    )
    return Battle(
        map=field,
        options=options,
        markers=tuple(markers),
        generators=tuple(each for each in generators if each.seat in seats),
        flags=tuple(Flag(seat=seat, at=field.flags[seat]) for seat in seats),
        next_id=len(field.generators),
        waiting=tuple(seats),
        out=(None,) * len(seats),
    )


def resolve(battle: Battle, seat: int, move: object, rng: Random) -> Record:
    """Checks a move, flicks its line and follows it. Every refusal comes before the flick, so that
    none can tell anything about it."""
    asked = read_move(Move, move)
    piece = _own_piece(battle, seat, asked)
    return follow(battle, asked.action, piece, flick(piece.at, asked.angle, asked.power, rng))


def follow(battle: Battle, action: Action, piece: Piece, line: Sequence[Point]) -> Record:
    """What a line does, once it has been flicked."""
    stopped_by: Barrier | What | None
    reach, stopped_by = obstacles_of(battle.map).first_barrier(line) or (inf, None)
    damage = SHOT_DAMAGE if action == "fire" else battle.options.ram_damage
    touched = sorted(_in_the_way(battle, piece, line, damage), key=lambda each: each[0])
    met = [(along, hit) for along, hit in touched if along <= reach]
    if met and action != "fire":
        met = met[:1]
        reach, stopped_by = met[0][0], met[0][1].what
    record = Record(
        seat=piece.seat,
        action=action,
        ship=battle.next_id if action == "launch" else piece.id,
        line=tuple(cut(line, reach)),
        stopped_by=stopped_by,
        hits=tuple(hit for _, hit in met),
    )
    return _with_ending(battle, record, _going_out(take_hits(battle, record), piece.seat))


def retire(battle: Battle, seats: Seats) -> Record:
    return _with_ending(battle, Record(), seats)


def _own_piece(battle: Battle, seat: int, move: Move) -> Piece:
    piece = next((each for each in battle.ships + battle.generators if each.id == move.piece), None)
    if piece is None:
        if 0 <= move.piece < battle.next_id:
            message = phrase("That piece has been destroyed or has left the sheet. Choose another.")
        else:
            message = phrase("That piece is not on the sheet. Choose another.")
        raise IllegalMove("no_such_piece", message)
    if piece.seat != seat:
        raise IllegalMove(
            "not_your_piece", phrase("That piece is someone else's. Use your own."), piece.at
        )
    if move.action == "launch" and piece in battle.ships:
        raise IllegalMove(
            "not_a_generator", phrase("Only a generator can launch a ship."), piece.at
        )
    if move.action != "launch" and piece in battle.generators:
        if move.action == "move":
            message = phrase("A generator cannot move. Launch a ship from it first.")
        else:
            message = phrase("A generator cannot fire. Launch a ship from it first.")
        raise IllegalMove("not_a_ship", message, piece.at)
    return piece


def _in_the_way(
    battle: Battle, origin: Piece, line: Sequence[Point], damage: int
) -> Iterator[tuple[float, Hit]]:
    """Each piece that the line touches, and how far along."""
    for what, piece in battle.pieces():
        if piece.id != origin.id and (along := entry(line, piece.at, RADIUS[what])) is not None:
            yield along, Hit(what=what, seat=piece.seat, at=piece.at, id=piece.id)
    for flag in battle.flags:
        if (along := entry(line, flag.at, RADIUS["flag"])) is not None:
            total = min(flag.damage + damage, FATAL_DAMAGE)
            fatal = total == FATAL_DAMAGE
            yield along, Hit(what="flag", seat=flag.seat, at=flag.at, damage=total, destroyed=fatal)


def _going_out(battle: Battle, mover: int) -> Seats:
    """The seats that go out, given the battle with all of the line's hits applied."""
    seats = {flag.seat for flag in battle.flags}
    flagless = {flag.seat for flag in battle.flags if flag.damage == FATAL_DAMAGE}
    if flagless == seats - {mover}:
        # The last enemy flag wins, even at the cost of the last ship.
        return frozenset(flagless)
    armed = {piece.seat for piece in battle.ships + battle.generators}
    return frozenset(flagless | (seats - armed))


def _with_ending(battle: Battle, record: Record, out: Seats) -> Record:
    left = len(battle.flags) - len(out)
    round_is_over = set(battle.waiting) <= {record.seat, *out}
    ending: Ending | None = None
    if left <= 1:
        ending = "last_flag" if left else "nobody_left"
    elif round_is_over and battle.round >= MAX_TURNS:
        ending = "turn_limit"
    return record.model_copy(update={"out": tuple(sorted(out)), "ending": ending})
