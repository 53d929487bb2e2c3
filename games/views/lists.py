"""My games, and the lobby."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import player
from accounts.paging import page_of
from games.models import Game


@require_safe
@never_cache
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    user = player(request)
    mine = Game.objects.of(user).whole()
    waiting = Game.objects.waiting_on(user)
    unfinished = [Game.Status.WAITING, Game.Status.PLAYING]
    context = {
        "waiting_on_you": waiting.whole(),
        "waiting_on_others": mine.filter(status__in=unfinished).exclude(pk__in=waiting),
        "finished": page_of(mine.filter(status=Game.Status.FINISHED), request, size=12),
    }
    return render(request, "games/my_games.html", context)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    page = page_of(Game.objects.in_lobby(request.user).whole(), request, size=24)
    recent = Game.objects.public().started().whole()[:12]
    return render(request, "games/lobby.html", {"page": page, "recent": recent})
