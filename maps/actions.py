"""Everything that changes a map."""

import hashlib

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from accounts.models import User
from accounts.refusals import Refusal
from background.worker import wake_worker
from maps.models import Map, Revision
from rules import interface
from rules.documents import read_map
from rules.registry import GAMES
from rules.values import Problem, errors


def create_draft(author: User, document: object) -> Map:
    parsed, problems = _playable(document)
    suffix = get_random_string(6, "abcdefghijkmnpqrstuvwxyz23456789")
    slug = f"{slugify(parsed.title)[:40].strip('-_') or parsed.kind}-{suffix}"
    with transaction.atomic():
        map = Map.objects.create(slug=slug, kind=parsed.kind, author=author)
        _add_revision(map, parsed, problems, Revision.Status.DRAFT)
    return map


def publish_starter(slug: str, rank: int, document: object) -> None:
    """Adds a map that comes with the site, or a new revision if a release has changed it."""
    parsed, problems = _playable(document)
    with transaction.atomic():
        map, _ = Map.objects.select_for_update().get_or_create(slug=slug, kind=parsed.kind)
        map.starter_rank = rank
        if not map.latest or map.latest.digest != _digest(parsed):
            map.published = _add_revision(map, parsed, problems, Revision.Status.PUBLISHED)
        map.save()


def _playable(document: object) -> tuple[interface.Map, list[Problem]]:
    reading = read_map(document)
    if reading.playable is None:
        problems = [problem.to_json() for problem in reading.problems]
        raise Refusal("bad_map", errors(reading.problems)[0].message, problems=problems)
    return reading.playable, reading.problems


def _add_revision(
    map: Map, parsed: interface.Map, problems: list[Problem], status: Revision.Status
) -> Revision:
    fewest, most = GAMES[parsed.kind].seat_range(parsed)
    revision = map.latest = map.revisions.create(
        number=map.revisions.aggregate(last=Max("number", default=0))["last"] + 1,
        status=status,
        document=parsed.to_json(),
        digest=_digest(parsed),
        title=parsed.title,
        fewest_seats=fewest,
        most_seats=most,
        problems=[problem.to_json() for problem in problems],
        due_at=timezone.now(),
    )
    map.save(update_fields=["latest"])
    wake_worker()
    return revision


def _digest(parsed: interface.Map) -> str:
    return hashlib.sha256(parsed.model_dump_json().encode()).hexdigest()
