"""Takes a player's name and words off their maps. No geometry changes, and so no game does."""

import re
from contextlib import suppress

from django.db import transaction
from django.db.models import F, ProtectedError

from accounts.models import User
from maps.actions import digest_of, new_slug
from maps.models import Like, Map, Revision, folded


def recredit(author: User, old_name: str) -> None:
    name = re.compile(rf"(?<!\w){re.escape(old_name)}(?!\w)", re.IGNORECASE)
    for revision in Revision.objects.filter(map__author=author):
        if (credit := name.sub(author.username, revision.credit)[:100]) != revision.credit:
            _reword(revision, revision.title, credit, revision.description)


def disown(author: User) -> None:
    """For a deleted account. What is in the gallery stays, as does what a game points at."""
    Map.objects.filter(likes__user=author).update(like_count=F("like_count") - 1)
    Like.objects.filter(user=author).delete()
    for map in author.maps.filter(published=None):
        Map.objects.filter(pk=map.pk).update(slug=new_slug(map.kind))
        with suppress(ProtectedError), transaction.atomic():
            Map.objects.filter(pk=map.pk).update(latest=None)
            map.revisions.all().delete()
            map.delete()
    revisions = Revision.objects.filter(map__author=author)
    revisions.filter(status=Revision.Status.PENDING).update(status=Revision.Status.DRAFT)
    for revision in revisions.select_related("map"):
        public = revision.status == Revision.Status.PUBLISHED and revision.map.published_id
        _reword(revision, revision.title if public else "A private map", "", "")


def _reword(revision: Revision, title: str, credit: str, description: str) -> None:
    parsed = revision.parsed.model_copy(update={"title": title, "credit": credit})
    Revision.objects.filter(pk=revision.pk).update(
        document=parsed.to_json(),
        digest=digest_of(parsed),
        title=title,
        credit=credit,
        description=description,
        words=folded(f"{title} {credit} {description}"),
    )
