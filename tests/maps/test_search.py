from urllib.parse import urlencode

from django.db import connection

from maps.actions import publish_starter
from maps.erase_author import erase_author, rename_author
from maps.finding import Search
from maps.models import SearchKey
from maps.search_keys import keys_of
from tests.documents import DRAG, SKIRMISH
from tests.maps.sharing import found, share

TITLES = {
    "devil": "Devil\u2019s Elbow",
    "ann": "Ann's loop?!",
    "ring": "Nürburgring-Nordschleife",
    "lodz": "Łódź à Tromsø",
    "suzuka": "鈴鹿サーキット 🏁",
    "moscow": "Большое КОЛЬЦО",
}
FINDS = {
    "devil's": ["devil"],
    "DEVILS elbow": ["devil"],
    "ann\u2019s": ["ann"],
    "“loop”": ["ann"],
    "?!": ["ann"],
    "nurburgring nordschleife": ["ring"],
    "bürg": ["ring"],
    "nurburgrind": [],
    "lodz tromso": ["lodz"],
    "鹿": ["suzuka"],
    "サーキット": ["suzuka"],
    "🏁": ["suzuka"],
    "кольцо": ["moscow"],
    "el": ["devil"],
    "%": [],
    "racetrack elbow": ["devil"],
    "SpaceWars": ["skirmish"],
    "space war": ["skirmish"],
    "sprouts elbow": [],
    "track": [],
}


def search(player, words):
    return found(player, urlencode({"q": words}))


def test_search_finds_parts_of_words_however_they_are_typed_and_a_games_name(ann):
    for slug, title in TITLES.items():
        publish_starter(slug, 2, DRAG | {"title": title})
    publish_starter("skirmish", 2, SKIRMISH)
    assert {words: search(ann, words) for words in FINDS} == FINDS


def test_only_the_words_that_are_in_the_gallery_are_found(ann, bob):
    slug = share(ann, DRAG | {"title": "Harbour"})
    ann.post("/drafts", {"slug": slug, "document": DRAG | {"title": "Quayside"}})
    assert (search(bob, "harbour"), search(bob, "quayside")) == ([slug], [])
    share(ann, DRAG | {"title": "Quayside"}, slug=slug)
    assert (search(bob, "harbour"), search(bob, "quayside")) == ([], [slug])
    ann.post(f"/maps/{slug}/listing", {"listed": False})
    assert search(bob, "quayside") == []


def test_the_index_follows_a_new_name_and_forgets_a_deleted_author(ann, bob):
    slug = share(ann, DRAG | {"credit": "oldname"}, description="Secret")
    rename_author(ann.user, "oldname")
    assert (search(bob, "oldname"), search(bob, "ann")) == ([], [slug])
    erase_author(ann.user)
    assert set(SearchKey.objects.values_list("key", flat=True)) == keys_of("Drag")


def test_a_search_is_answered_from_the_index(ann):
    for number in range(30):
        publish_starter(f"map-{number}", 1, DRAG | {"title": f"Track {number}"})
    connection.cursor().execute("ANALYZE")
    if connection.vendor == "postgresql":  # It would read so small a table whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "search_key" in Search(q="elbow").maps().explain()
