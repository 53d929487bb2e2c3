"""A save costs its author nothing unawares, and the editor says what stands in a map's way."""

import pytest

from maps import verdicts
from maps.models import Map
from tests.documents import DRAG
from tests.working import work

WIDER = {**DRAG, "starts": [[3, 3], [3, 5]]}


def save(author, slug, document, **more):
    return author.post("/drafts", {"slug": slug, "document": document, **more})


@pytest.fixture
def slug(ann):
    return save(ann, None, DRAG).body["slug"]


@pytest.fixture
def pending(ann, slug):
    work("analysis")
    assert ann.post(f"/maps/{slug}/submit").body["status"] == "pending"
    return slug


def test_a_change_to_an_older_revision_is_refused(ann, slug):
    assert save(ann, slug, WIDER, base=1).body["revision"] == 2
    late = save(ann, slug, {**DRAG, "title": "Late"}, base=1)
    assert late.refusal == (409, "saved_elsewhere")
    assert ann.get(f"/maps/{slug}").body["document"]["starts"] == WIDER["starts"]


def test_the_same_change_from_two_tabs_is_no_conflict(ann, slug):
    assert [save(ann, slug, WIDER, base=1).body["revision"] for _ in range(2)] == [2, 2]


def test_a_save_that_names_no_base_replaces_any_revision(ann, slug):
    save(ann, slug, WIDER)
    assert save(ann, slug, DRAG).body["revision"] == 3


def test_a_map_leaves_the_queue_only_if_the_save_allows_it(ann, pending):
    assert save(ann, pending, WIDER, keep_in_review=True).refusal == (409, "in_review")
    assert save(ann, pending, DRAG, keep_in_review=True).body["status"] == "pending"
    ann.create(ann, map=pending, draft=True)
    assert "This map is in review." in ann.page(f"/maps/{pending}/edit/")
    assert save(ann, pending, WIDER).body["status"] == "draft"


def test_the_editor_shows_why_a_map_was_sent_back_until_it_is_submitted_again(ann, pending):
    verdicts.send_back(Map.objects.get(slug=pending).latest, "The bend is too tight.")
    assert "The bend is too tight." in ann.page(f"/maps/{pending}/edit/")
    save(ann, pending, WIDER)
    assert "The bend is too tight." in ann.page(f"/maps/{pending}/edit/")
    work("analysis")
    ann.post(f"/maps/{pending}/submit")
    assert "The bend is too tight." not in ann.page(f"/maps/{pending}/edit/")


def test_the_editor_says_that_a_map_was_taken_down(ann, slug):
    verdicts.take_down(Map.objects.get(slug=slug))
    assert "has taken this map down" in ann.page(f"/maps/{slug}/edit/")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"title": ""}, "Give the map a title."),
        ({"title": " \u00a0"}, "Give the map a title."),
        ({"title": None}, "title: this should be text."),
        ({"credit": "x" * 101}, "credit: this should have at most 100 characters."),
        ({"size": [20, "wide"]}, "size[1]: this should be a number."),
        ({"size": [20, 1e6]}, "size[1]: this should be at most 10,000."),
    ],
)
def test_a_bad_field_is_refused_in_plain_words(ann, change, message):
    assert save(ann, None, {**DRAG, **change}).body["message"] == message
