"""Deleting a map that was never published. No game on it changes."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.db.models import ProtectedError

from accounts.models import User
from accounts.requirements import require_unsuspended
from database import locks
from maps.actions import SUBMITTED
from maps.finding import locked_map
from maps.models import Map, Revision
from notifications.models import Notice
from phrases import phrase
from web.refusals import Conflict, Forbidden


@transaction.atomic
def delete_map(author: User, map: Map) -> None:
    """Erases it. The revisions that a game, a remix or a moderator needs stay, out of sight."""
    if not map.is_by(author):
        raise Forbidden("not_the_author", phrase("Only its author can delete a map."))
    require_unsuspended(author)
    locks.hold_site()  # Anybody may be starting a game on it, and its notices are the moderators'.
    map = locked_map(map)
    if map.was_published:
        message = phrase("A map that has been published cannot be deleted. Withdraw it instead.")
        raise Conflict("was_published", message)
    retract_submissions(map.revisions.exclude(submitted_at=None).values_list("pk", flat=True))
    map.revisions.filter(status=Revision.Status.PENDING).update(status=Revision.Status.DRAFT)
    map.clubs.clear()
    row = Map.objects.filter(pk=map.pk)
    row.update(latest=None, deleted=True)
    for revision in map.revisions.order_by("number").only("pk", "map"):
        # A report or a decision on the whole map is shown with its latest revision.
        if not (revision.pk == map.latest_id and _is_on_record(map)):
            with suppress(ProtectedError):
                revision.delete()
    if kept := map.revisions.order_by("number").last():
        row.update(latest=kept)
    else:
        row.delete()


def retract_submissions(revision_ids: Iterable[int]) -> None:
    """Deletes the notices of revisions that may be deleted. After a restore, an id can recur."""
    for pk in revision_ids:
        Notice.objects.filter(topic=SUBMITTED.name, key__startswith=f"{pk} ").delete()


def _is_on_record(map: Map) -> bool:
    return map.cases.exists() or map.decisions.exists()
