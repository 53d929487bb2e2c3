"""A guest's first move in a game comes ready to confirm, so that they can begin at once."""

from functools import partial

from accounts import limits
from accounts.models import User, Visitor
from games.jobs.child_tasks import choose_bot_move
from games.models import Game
from phrases import phrase
from rules.values import Json
from web.child_work import run_in_child
from web.refusals import Forbidden


def is_newcomer(reader: Visitor, game: Game) -> bool:
    """Only on a starter map, where a bot answers at once."""
    return (
        reader.is_authenticated
        and reader.guest
        and game.revision.map.author_id is None
        and not game.revision.map.generated
    )


def suggest_first_move(user: User, game: Game) -> Json:
    seat = game.turn_of(user)
    if seat is None or not is_newcomer(user, game) or game.moves.filter(seat=seat).exists():
        message = phrase("Only a guest's first move on a starter map is suggested.")
        raise Forbidden("no_suggestion", message)
    limits.SUGGESTIONS.spend(user)
    task = partial(choose_bot_move, game.position, seat, "medium", seconds=1)
    return run_in_child(task, topic=game.kind, urgent=False)
