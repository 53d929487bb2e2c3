"""Pictures of maps."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from maps.models import Map, Revision
from rules.registry import GAMES
from sheets.svg import render

keep_for_good = cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)


@require_safe
@keep_for_good
def picture(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    map = get_object_or_404(Map.objects.visible_to(request.user), slug=slug)
    revision = get_object_or_404(map.revisions.defer("document"), number=number)
    if revision.status != Revision.Status.PUBLISHED and revision != map.shown:
        raise Http404
    return picture_of(revision)


def picture_of(revision: Revision) -> HttpResponse:
    scene = GAMES[revision.parsed.kind].map_scene(revision.parsed)
    return HttpResponse(render(scene, revision.title), content_type="image/svg+xml")
