"""An author deletes a map that was never published, and whatever points at it stays whole."""

import pytest

from games.actions.create import build_game
from games.orders import GameOrder
from maps.actions import submit as submit_map
from maps.models import Map, Revision
from moderation.actions import review
from tests.documents import DRAG
from web.refusals import NotFound

GONE = (404, "unknown_map")


def test_a_draft_goes_with_all_its_revisions_and_leaves_the_queue(ann, mod, submit):
    slug = submit(slug=submit().map.slug, title="Second").map.slug
    assert ann.post(f"/maps/{slug}/delete").body == {"deleted": True}
    assert not Revision.objects.exclude(map__slug="drag").exists()
    assert ann.get(f"/maps/{slug}").refusal == ann.post(f"/maps/{slug}/delete").refusal == GONE
    assert mod.notices("text") == []


def test_its_games_go_on_and_only_their_revisions_are_kept(ann, bob):
    slug = ann.post("/maps", DRAG | {"title": "Played on"}).body["slug"]
    bob.act(game := ann.create(ann, bob, map=slug), "join")
    ann.post("/drafts", {"slug": slug, "document": DRAG | {"title": "Never played"}})
    ann.post(f"/maps/{slug}/delete")
    assert [each.title for each in Revision.objects.filter(map__slug=slug)] == ["Played on"]
    assert ann.drive(game)["ply"] == 1
    assert "Played on" in bob.page(game["url"])
    ann.act(game, "resign")
    assert f"/maps/{slug}/" not in ann.page(game["url"]) + ann.page("/maps/mine/")
    assert slug not in ann.page("/play/")
    assert ann.post("/drafts", {"slug": slug, "document": DRAG}).refusal == GONE
    assert ann.post("/games", {"map": slug, "seats": [{"user": "ann"}]}).status == 422


def test_it_leaves_the_clubs_that_it_was_shared_in(ann, bob):
    club = ann.post("/clubs", {"name": "Chess"}).body
    bob.post("/clubs/join", {"code": club["code"]})
    slug = ann.post("/maps", DRAG).body["slug"]
    ann.post(f"/clubs/{club['slug']}/maps", {"map": slug})
    bob.create(bob, map=slug)
    ann.post(f"/maps/{slug}/delete")
    assert bob.get(f"/maps/{slug}").refusal == GONE
    assert slug not in ann.page(f"/clubs/{club['slug']}/")


def test_a_map_that_was_ever_published_cannot_be_deleted(ann, published):
    ann.post(f"/maps/{published.slug}/listing", {"listed": False})
    assert ann.post(f"/maps/{published.slug}/delete").refusal == (409, "was_published")
    assert "/delete" not in ann.page(published.get_absolute_url())


def test_moderators_keep_what_they_decided_on_and_no_undoing_brings_it_back(ann, mod, submit):
    review(mod.user, revision := submit(), publish=False, reason="Rude")
    submit_map(ann.user, revision.map)
    mod.decide("sharedmap", revision.map_id, "take_down")
    assert ann.post(f"/maps/{revision.map.slug}/delete").status == 200
    assert "Its author has deleted it" in mod.page(revision.map.get_absolute_url())
    assert "It is undone" in mod.undo("take_down")
    assert "deleted the map since" in mod.undo("send_back")
    assert not Revision.objects.filter(status="pending").exists()


def test_what_was_under_way_when_it_went_is_refused(ann):
    map = Map.objects.get(slug=ann.post("/maps", DRAG).body["slug"])
    revision, order = map.newest, GameOrder(map=map.slug, seats=[{"user": "ann"}])
    assert revision.parsed.title == "Drag"
    ann.post(f"/maps/{map.slug}/delete")
    with pytest.raises(NotFound):
        submit_map(ann.user, map)
    with pytest.raises(NotFound):
        build_game(revision, order, creator=ann.user)
