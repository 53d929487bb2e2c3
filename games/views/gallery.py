"""The gallery's pages that need players or games: an author's maps, and a track's records."""

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.ratings.results import player_named
from games.ratings.track_records import track_records
from maps.finding import ORDERS, visible_track
from web.paging import page_of


@require_safe
def author(request: HttpRequest, name: str) -> HttpResponse:
    person = player_named(name, seeker=request.user)
    maps = person.maps.published()
    sort = request.GET["sort"] if request.GET.get("sort") in ORDERS else "new"
    context = {
        "person": person,
        "totals": maps.aggregate(maps=Count("pk"), plays=Sum("plays"), likes=Sum("like_count")),
        "sort": sort,
        "page": page_of(maps.order_by(ORDERS[sort], "-id").with_revisions(), request, size=24),
    }
    return render(request, "maps/author.html", context)


@require_safe
def records(request: HttpRequest, slug: str) -> HttpResponse:
    revision = visible_track(request, slug).shown
    context = {"revision": revision, "records": track_records(revision, request.user)}
    return render(request, "maps/records.html", context)
