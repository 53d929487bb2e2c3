"""Maps that the site makes for a challenge. Nothing tells their best lines until it is over."""

from django.utils import timezone

from background.wake import wake_worker
from maps.actions import add_revision, new_slug, read_playable
from maps.models import Map, MapQuerySet, Revision


def store_withheld(document: object) -> Revision:
    """Call it in a transaction. The map has no analysis until it is released."""
    parsed, problems = read_playable(document)
    slug = new_slug(parsed.kind)
    map = Map.objects.create(slug=slug, kind=parsed.kind, generated=True, withheld=True)
    revision = add_revision(map, parsed, problems, status=Revision.Status.PUBLISHED)
    Revision.objects.filter(pk=revision.pk).update(due_at=None)
    return revision


def release(maps: MapQuerySet) -> None:
    ids = list(maps.filter(withheld=True).values_list("pk", flat=True))
    Map.objects.filter(pk__in=ids).update(withheld=False)
    Revision.objects.filter(map__in=ids).update(due_at=timezone.now())
    wake_worker()
