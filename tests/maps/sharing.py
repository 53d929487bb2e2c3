"""Getting a map into the gallery."""

from maps import verdicts
from maps.models import Map
from tests.documents import DRAG
from tests.working import work


def submit(author, slug):
    work("analysis")
    return author.post(f"/maps/{slug}/submit")


def share(author, document=DRAG, **details):
    slug = author.post("/drafts", {"document": document, **details}).body["slug"]
    assert submit(author, slug).body["status"] == "pending"
    verdicts.publish(Map.objects.get(slug=slug).latest)
    return slug


def found(player, query=""):
    return [map["slug"] for map in player.get(f"/maps?{query}").body["items"]]
