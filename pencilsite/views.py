"""The pages that belong to no one app."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.registry import GAMES


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"games": GAMES.values()})


@require_safe
def rules(request: HttpRequest, kind: str = next(iter(GAMES))) -> HttpResponse:
    if kind not in GAMES:
        raise Http404
    context = {"games": GAMES.values(), "rules": GAMES[kind], "text": f"rules/{kind}.html"}
    return render(request, "rules/page.html", context)


@require_safe
@never_cache
def badges(request: HttpRequest) -> HttpResponse:
    """The header's counts, for a page that has nothing else to keep up to date."""
    return render(request, "badges.html")
