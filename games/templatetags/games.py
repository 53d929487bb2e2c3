"""What lists and the header say of games."""

from datetime import datetime, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.models import Visitor
from games import wording
from games.models import Game

register = template.Library()


@register.simple_tag
def games_waiting_on(visitor: Visitor) -> int:
    return Game.objects.waiting_on(visitor).count() if visitor.is_authenticated else 0


@register.inclusion_tag("games/card.html")
def game_card(game: Game, reader: Visitor) -> dict[str, object]:
    started = game.state is not None
    return {
        "game": game,
        "headline": wording.headline(game, reader),
        "yours": game.turn_of(reader) is not None or wording.is_invited(game, reader),
        "seats": zip(game.seats.all(), wording.seat_names(game, reader), strict=True),
        "picture": reverse("board", args=[game.id, game.ply])
        if started
        else reverse("game-map", args=[game.id]),
    }


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago"
