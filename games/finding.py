"""The game that a request is about."""

from django.http import HttpRequest

from accounts.refusals import NotFound
from games.models import Game


def visible_game(request: HttpRequest, game_id: str) -> Game:
    try:
        return Game.objects.visible_to(request.user).whole().get(pk=game_id)
    except Game.DoesNotExist:
        message = "There is no such game, or it is on a private map and you are not invited."
        raise NotFound("unknown_game", message) from None
