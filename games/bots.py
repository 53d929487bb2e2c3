"""The worker's job of moving the bots."""

from contextlib import suppress
from functools import partial
from typing import cast

from background.child import OverCap
from background.children import pool
from background.jobs import Job
from games.actions.moves import play_seat
from games.actions.turns import Overtaken
from games.models import Game, GameQuerySet
from games.thinking import think
from rules.interface import Level
from rules.registry import GAMES

THINKING_SECONDS = 18


def move_a_bot(due: Game) -> None:
    game = Game.objects.whole().get(pk=due.pk)
    movers = game.to_move()
    seat = next((seat for seat in game.seats.all() if seat.bot and seat.index in movers), None)
    if not seat:
        return
    level = cast(Level, seat.bot)
    task = partial(think, game.position, seat.index, level)
    try:
        move = pool.run(partial(task, seconds=THINKING_SECONDS), topic=game.revision_id)
    except OverCap:
        move = pool.run(partial(task, seconds=0))
    # Whoever got in first has made the game due again, if this bot is still to move.
    with suppress(Overtaken):
        play_seat(game, seat.index, move)


def _playing(kind: str) -> GameQuerySet:
    return Game.objects.filter(kind=kind, status=Game.Status.PLAYING).defer("state")


# A job for each game, so that one game's deep thinkers do not hold up another's quick ones.
BOT_TURNS = [Job(f"{kind} bots", partial(_playing, kind), move_a_bot, at_once=2) for kind in GAMES]
