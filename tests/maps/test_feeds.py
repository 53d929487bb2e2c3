from xml.etree import ElementTree

from maps import verdicts
from maps.models import Map, Revision
from tests.documents import DRAG

FEED = "/maps/feed.atom"


def publish(author, title, **words):
    slug = author.post("/maps", DRAG | {"title": title}).body["slug"]
    (revisions := Revision.objects.filter(map__slug=slug)).update(status="pending", **words)
    verdicts.publish(revisions.get())
    return Map.objects.get(slug=slug)


def entries(client, field="title"):
    feed = ElementTree.fromstring(client.get(FEED).content)
    return [entry.findtext(f"{{*}}{field}") for entry in feed.findall("{*}entry")]


def test_the_feed_has_the_gallery_newest_first_and_nothing_private(ann):
    publish(ann, "Older"), publish(ann, "Newer"), verdicts.take_down(publish(ann, "Rude"))
    ann.post("/maps", DRAG | {"title": "Draft"})
    ann.post("/drafts", {"slug": publish(ann, "Newest").slug, "document": DRAG | {"title": "Next"}})
    assert entries(ann.browser) == ["Newest", "Newer", "Older", "Drag"]


def test_an_authors_words_stay_text(ann, client):
    publish(ann, "<b>&", description="<script>\x0b\uffff")
    assert (entries(client)[0], entries(client, "summary")[0]) == ("<b>&", "&lt;script&gt;")


def test_a_reader_is_sent_the_feed_again_only_when_it_changes(ann, client):
    known = {"If-None-Match": client.get(FEED)["ETag"]}
    assert client.get(FEED, headers=known).status_code == 304
    publish(ann, "New")
    assert client.get(FEED, headers=known)["Content-Type"].startswith("application/atom+xml")


def test_the_gallery_links_to_the_feed(ann, client, settings):
    assert f'href="{FEED}"' in ann.page("/maps/").partition("</head>")[0]
    settings.SITE_URL = "https://games.example.org"
    assert entries(client, "id") == ["https://games.example.org/maps/drag/"]
