"""Stores a game's next position, and with it whose turn it is."""

from django.utils import timezone

from background.worker import wake_worker
from games.models import Game, Seat
from rules.interface import State


class Overtaken(Exception):
    """The game changed after it was read. Read it again, and decide again."""


def advance(game: Game, position: State) -> None:
    """Call it inside a transaction. It brings `game` and its seats up to date too."""
    now = timezone.now()
    movers = game.rules.to_move(position)
    seats = list(game.seats.all())
    bot_to_move = any(seat.bot for seat in seats if seat.index in movers)
    due = bot_to_move if movers else game.rules.review is not None
    changes = {
        "version": game.version + 1,
        "status": Game.Status.PLAYING if movers else Game.Status.FINISHED,
        "ply": position.ply,
        "state": position.to_json(),
        "changed_at": now,
        "due_at": now if due else None,
    }
    if not Game.objects.filter(pk=game.pk, version=game.version).update(**changes):
        raise Overtaken
    vars(game).update(changes, position=position)

    places = [None] * len(seats) if movers else game.rules.places(position)
    for seat, place in zip(seats, places, strict=True):
        if (seat.to_move, seat.place) != (seat.index in movers, place):
            seat.to_move, seat.place = seat.index in movers, place
            Seat.objects.filter(pk=seat.pk).update(to_move=seat.to_move, place=place)
    if due:
        wake_worker()
