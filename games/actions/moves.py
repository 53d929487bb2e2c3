"""The one way in which a move gets stored, whoever makes it."""

from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction

from accounts.models import User
from accounts.refusals import Conflict, Forbidden, Refusal
from games.actions.turns import Overtaken, advance
from games.hints import announce
from games.models import Game, Move
from rules.values import Value


@dataclass(frozen=True)
class Played:
    game: Game
    move: Move
    repeated: bool = False


def play(user: User, game: Game, ply: int, move: object, seat: int | None = None) -> Played:
    """Sending the same move for the same ply again gets the first answer."""
    while True:
        held = _held_seats(user, game, seat)
        if ply < game.ply:
            earlier = game.moves.get(ply=ply)
            if earlier.seat in held and earlier.move == move and not earlier.retirement:
                return Played(game, earlier, repeated=True)
        _require_started(game)
        if game.status == Game.Status.FINISHED:
            raise Conflict("game_over", "This game is over.")
        if ply != game.ply:
            raise Conflict("stale_ply", f"The game is at ply {game.ply}. Fetch it and look again.")
        if not (movers := [index for index in game.to_move() if index in held]):
            raise Forbidden("not_your_turn", "It is not your move. Wait for the others.")
        try:
            return Played(game, play_seat(game, _only(movers), move))
        except Overtaken:
            game = Game.objects.whole().get(pk=game.pk)


def play_seat(game: Game, seat: int, move: object) -> Move:
    """For a seat that is to move. Raises IllegalMove, or Overtaken."""
    record = game.rules.resolve(game.position, seat, move, SystemRandom())
    return _commit(game, record, Move(seat=seat, move=move))


def resign(user: User, game: Game, seat: int | None = None) -> Game:
    """A seat that has already finished or retired is left as it is."""
    while True:
        held = _held_seats(user, game, seat)
        _require_started(game)
        if not (leaving := [index for index in game.still_in() if index in held]):
            return game
        record = game.rules.retire(game.position, frozenset([_only(leaving)]))
        try:
            _commit(game, record, Move(seat=leaving[0], retirement=Move.Retirement.RESIGNED))
            return game
        except Overtaken:
            game = Game.objects.whole().get(pk=game.pk)


def _commit(game: Game, record: Value, move: Move) -> Move:
    position = game.rules.apply(game.position, record)
    move.game, move.ply, move.record = game, game.ply, record.to_json()
    with transaction.atomic():
        advance(game, position)
        move.save()
        announce(game)
    return move


def _held_seats(user: User, game: Game, seat: int | None) -> list[int]:
    if not (held := game.seats_of(user)):
        raise Forbidden("not_a_player", "You have no seat in this game.")
    if seat is not None and seat not in held:
        raise Forbidden("not_your_seat", "That is not one of your seats.")
    return held if seat is None else [seat]


def _require_started(game: Game) -> None:
    if game.status == Game.Status.WAITING:
        raise Conflict("not_started", "This game is still waiting for players.")
    if game.status == Game.Status.CANCELLED:
        raise Conflict("cancelled", "This game was cancelled. Start another.")


def _only(seats: list[int]) -> int:
    if len(seats) > 1:
        raise Refusal("which_seat", f"You could mean any of the seats {seats}. Add `seat`.")
    return seats[0]
