"""The home page: games that play themselves for a stranger, and a desk for a player."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from accounts.signing_in.authentication import player
from games.awaiting_player import waiting_on
from games.finding import load_cards
from games.models import Game
from games.opponents import followed_by, recent_opponents
from games.views.pictures import board_at
from games.wording import seat_names
from phrases import listed
from rules.interface import AnyRules
from rules.registry import GAMES
from sheets import svg

LATEST_LOOKED_AT = 300
COVER_PLIES = (6, 80)
CARDS_SHOWN, PEOPLE_SHOWN = 6, 6


@dataclass(frozen=True)
class Cover:
    rules: AnyRules
    drawing: str
    game: Game | None = None
    players: str = ""


def front_page(request: HttpRequest) -> HttpResponse:
    """Shows the latest public game of each kind that was played out, on a starter map."""
    latest = Game.objects.public().started().values("pk")[:LATEST_LOOKED_AT]
    played_out = Game.objects.filter(
        pk__in=latest,
        status=Game.Status.FINISHED,
        annulled=False,
        ply__range=COVER_PLIES,
        revision__map__author=None,
        seats__index=1,
    ).exclude(seats__out__gt="")
    newest = dict(played_out.order_by("changed_at").values_list("kind", "pk"))
    covers = [_cover(rules, newest.get(kind)) for kind, rules in GAMES.items()]
    return render(request, "home.html", {"covers": covers})


def _cover(rules: AnyRules, game_id: str | None) -> Cover:
    if not game_id:
        drawing = svg.render(rules.diagrams()["cover"], rules.tagline, themed=True)
        return Cover(rules, mark_safe(drawing))
    game = Game.load(game_id)
    drawing = board_at(game, game.ply, themed=True)
    return Cover(rules, mark_safe(drawing), game, listed(seat_names(game)))


def desk(request: HttpRequest) -> HttpResponse:
    user = player(request)
    going = list(Game.objects.unfinished_of(user).values_list("pk", flat=True))
    waiting = waiting_on(user)
    others = [id for id in going if id not in waiting]
    shown = waiting[:CARDS_SHOWN] + others[: max(0, CARDS_SHOWN // 2 - len(waiting))]
    cards = {game.id: game for game in load_cards(Game.objects.filter(pk__in=shown))}
    people = dict.fromkeys([*recent_opponents(user, 3), *followed_by(user)[:PEOPLE_SHOWN]])
    context = {
        "yours": [cards[id] for id in waiting if id in cards],
        "others": [cards[id] for id in others if id in cards],
        "waiting": len(waiting),
        "going": len(going),
        "finished": [] if going else load_cards(Game.objects.finished().latest_of(user, 3)[:3]),
        "people": list(people)[:PEOPLE_SHOWN],
        "games": GAMES.values(),
    }
    return render(request, "desk.html", context)
