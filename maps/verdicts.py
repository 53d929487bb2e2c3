"""What moderators do to maps. Call these in the transaction that logs them."""

from django.utils import timezone

from accounts.refusals import Conflict
from maps.models import Map, Revision

Status = Revision.Status


def publish(revision: Revision) -> None:
    map = _locked(revision.map_id)
    _move(revision, Status.PENDING, Status.PUBLISHED)
    _change(map, published=revision, published_at=map.published_at or timezone.now())


def send_back(revision: Revision, reason: str) -> None:
    _locked(revision.map_id)
    _move(revision, Status.PENDING, Status.SENT_BACK, reason)


def reopen(revision: Revision, decided: Status) -> None:
    """Puts it back in the queue, and the revision that it replaced back in the gallery."""
    map = _locked(revision.map_id)
    if map.latest_id != revision.pk or map.taken_down:
        raise Conflict("map_changed", "The map has been revised or taken down since.")
    _move(revision, decided, Status.PENDING)
    if map.published_id == revision.pk:
        _change(map, published=map.approved())


def feature(map: Map, featured: bool) -> None:
    map = _locked(map.pk)
    if map.featured == featured or (featured and not map.published_id):
        raise Conflict("map_changed", "That is so already, or the map is not in the gallery.")
    _change(map, featured=featured)


def take_down(map: Map) -> bool:
    """In all its revisions. Returns whether it was in the gallery."""
    map = _locked(map.pk)
    if map.taken_down:
        raise Conflict("taken_down", "It has been taken down already.")
    map.revisions.filter(status=Status.PUBLISHED).update(status=Status.TAKEN_DOWN)
    map.revisions.filter(status=Status.PENDING).update(status=Status.DRAFT)
    _change(map, published=None, taken_down=True)
    return map.published_id is not None


def restore(map: Map, *, listed: bool) -> None:
    map = _locked(map.pk)
    map.revisions.filter(status=Status.TAKEN_DOWN).update(status=Status.PUBLISHED)
    _change(map, published=map.approved() if listed else None, taken_down=False)


def _move(revision: Revision, old: Status, new: Status, reason: str = "") -> None:
    if not Revision.objects.filter(pk=revision.pk, status=old).update(status=new, reason=reason):
        raise Conflict("not_pending", "That revision has been decided or withdrawn meanwhile.")


def _locked(map_id: int) -> Map:
    return Map.objects.select_for_update(no_key=True).get(pk=map_id)


def _change(map: Map, **fields: object) -> None:
    Map.objects.filter(pk=map.pk).update(**fields)
