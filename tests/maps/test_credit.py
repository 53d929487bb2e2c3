"""A map's licence, description and ancestry go out with its file, and bind when it comes back."""

import json
import re

import pytest

from maps import verdicts
from maps.models import Map
from moderation.account_deletion import delete_account
from tests.documents import DRAG
from tests.maps.sharing import share
from tests.players import Pupil

BY, ZERO = "CC-BY-4.0", "CC0-1.0"
ANNS = DRAG | {"title": "Canal", "credit": "Ann Archer"}
REDRAWN = {"title": "All mine", "credit": "bob", "starts": [[3, 3], [3, 5]]}


def download(player, slug):
    return player.browser.get(f"/maps/{slug}/map.json").json()


def upload(player, file):
    """The document that the upload page hands to the editor."""
    drawing = player.post("/imports", json.dumps(file).encode()).body
    choices = {"kind": "racetrack", "shapes": []}
    return player.post("/imports/build", {"drawing": drawing, "choices": choices}).body["document"]


def ancestry(player, slug):
    return [(each["title"], each["credit"]) for each in download(player, slug)["based_on"][1:]]


def test_a_file_brings_its_licence_description_and_ancestry_back_in(ann, bob):
    file = download(bob, slug := share(ann, ANNS, description="Flat", licence=ZERO))
    assert (file["licence"], file["description"]) == (ZERO, "Flat")
    assert file["based_on"][0]["url"] == f"http://testserver/maps/{slug}/"
    assert upload(bob, file) == file
    assert bob.post("/drafts/check", {"document": file}).body == []
    copy = bob.post("/maps", file).body
    assert (copy["licence"], copy["description"], copy["document"]["credit"]) == (
        ZERO,
        "Flat",
        "Ann Archer",
    )
    assert "based_on" not in copy["document"]
    assert ancestry(bob, copy["slug"]) == [("Canal", "Ann Archer")]


def test_an_upload_of_a_cc_by_map_stays_cc_by_and_keeps_its_credit(ann, bob, cat):
    document = upload(bob, download(bob, share(ann, ANNS))) | REDRAWN
    assert bob.post("/maps", document | {"licence": ZERO}).refusal == (422, "licence")
    assert bob.post("/drafts", {"document": document, "licence": ZERO}).refusal == (422, "licence")
    slug = share(bob, document)
    assert bob.post("/drafts", {"slug": slug, "document": document}).status == 200
    freed = {"slug": slug, "document": DRAG, "licence": ZERO}
    assert bob.post("/drafts", freed).refusal == (422, "licence")
    assert "“<bdi>Canal</bdi>” by <bdi>Ann Archer</bdi>" in cat.page(f"/maps/{slug}/")


def test_the_site_knows_its_own_maps_licence_whatever_the_file_says(ann, bob):
    file = json.loads(json.dumps(download(bob, share(ann, ANNS))).replace(BY, ZERO))
    assert bob.post("/maps", file).refusal == (422, "licence")


def test_a_file_from_elsewhere_binds_through_every_later_remix(ann, bob, cat):
    document = upload(bob, ANNS | {"credit": "Zed <b>", "licence": BY}) | REDRAWN
    assert bob.post("/drafts", {"document": document, "licence": ZERO}).refusal == (422, "licence")
    remix = share(cat, DRAG, remix_of=(slug := share(bob, document)))
    assert ancestry(ann, remix) == [("All mine", "bob"), ("Canal", "Zed <b>")]
    assert "Zed &lt;b&gt;" in ann.page(f"/maps/{remix}/print/")
    own = {"document": DRAG, "remix_of": slug, "licence": ZERO}
    assert bob.post("/drafts", own).refusal == (422, "licence")


def test_another_maps_file_is_no_revision_of_ones_own(ann, bob):
    file, own = download(bob, share(ann, ANNS)), bob.post("/maps", DRAG).body["slug"]
    assert bob.post("/drafts", {"slug": own, "document": file}).refusal == (422, "other_origin")


def test_an_author_is_not_bound_by_their_own_file_but_by_what_it_descends_from(ann, bob):
    slug = share(ann, ANNS)
    again = ann.post("/maps", download(ann, slug) | {"licence": ZERO}).body
    assert (again["licence"], ancestry(ann, again["slug"])) == (ZERO, [])
    assert ann.post("/drafts", {"slug": slug, "document": download(ann, slug)}).status == 200
    remix = download(bob, share(bob, DRAG, remix_of=slug))
    assert bob.post("/maps", remix | {"licence": ZERO}).refusal == (422, "licence")


def test_a_file_of_the_first_release_opens_as_it_did(ann):
    document = upload(ann, DRAG)
    assert {"licence", "description", "based_on"}.isdisjoint(document)
    assert ann.post("/drafts", {"document": document, "licence": ZERO}).body["licence"] == ZERO


@pytest.mark.parametrize(
    "terms",
    [{"licence": "GPL"}, {"description": "x" * 2001}, {"based_on": [{"title": "a\nb"}]}],
)
def test_terms_that_make_no_sense_are_refused_by_name(ann, terms):
    answer = ann.post("/imports", json.dumps(DRAG | terms).encode())
    assert answer.refusal == (422, "bad_map")
    assert next(iter(terms)) in answer.body["message"]


def test_a_file_does_not_name_an_original_that_was_taken_down(ann, bob):
    remix = share(bob, DRAG, remix_of=(slug := share(ann, ANNS)))
    verdicts.take_down(Map.objects.get(slug=slug))
    assert ancestry(bob, remix) == [("A map that was taken down", "")]


def test_a_deleted_authors_words_leave_the_uploads_of_their_map(ann, bob):
    copy = share(bob, download(bob, share(ann, ANNS, description="By my house")))
    delete_account(ann.user)
    file = json.dumps(download(bob, copy))
    assert ("Archer" in file, "house" in file, "Canal" in file) == (False, False, True)


def test_a_pupils_file_is_for_their_classmates_alone(ann):
    club = ann.post("/clubs", {"name": "5B", "private": True}).body
    pip, pat = Pupil(ann, club, "pip"), Pupil(ann, club, "pat")
    slug = pip.post("/maps", DRAG | {"credit": "pip"}).body["slug"]
    ann.post(f"/clubs/{club['slug']}", {"chat": True})
    pip.post(f"/clubs/{club['slug']}/maps", {"map": slug})
    file = download(ann, slug)
    assert ann.post("/imports", json.dumps(file).encode()).refusal == (403, "pupils_map")
    assert ann.post("/maps", file).refusal == (403, "pupils_map")
    assert ancestry(pat, pat.post("/maps", file).body["slug"]) == [("Drag", "pip")]


def test_a_pupils_file_is_not_for_a_stranger_either(ann, bob):
    pip = Pupil(ann, ann.post("/clubs", {"name": "5B", "private": True}).body, "pip")
    file = download(pip, pip.post("/maps", DRAG | {"credit": "pip"}).body["slug"])
    assert bob.post("/maps", file).refusal == (403, "pupils_map")


def test_a_file_cannot_name_a_published_maps_private_revision(ann, bob):
    file = download(bob, slug := share(ann, ANNS))
    ann.post("/drafts", {"slug": slug, "document": ANNS | {"title": "Secret"}})
    file["based_on"][0]["revision"] = 2
    assert ancestry(bob, bob.post("/maps", file).body["slug"]) == [("Canal", "Ann Archer")]


def test_a_remix_of_ones_own_draft_keeps_what_the_draft_owes(ann, bob):
    draft = bob.post("/maps", download(bob, share(ann, ANNS)) | REDRAWN).body["slug"]
    remix = {"document": DRAG, "remix_of": draft}
    assert bob.post("/drafts", remix | {"licence": ZERO}).refusal == (422, "licence")
    assert ancestry(bob, bob.post("/drafts", remix).body["slug"]) == [("Canal", "Ann Archer")]


def test_a_remix_of_a_clubs_map_is_bound_and_a_strangers_learns_nothing(ann, bob, cat):
    club = ann.post("/clubs", {"name": "Racers", "private": True}).body
    bob.post("/clubs/join", {"code": club["code"]})
    slug = ann.post("/maps", ANNS).body["slug"]
    ann.post(f"/clubs/{club['slug']}/maps", {"map": slug})
    assert bob.browser.get(f"/maps/{slug}/remix/").status_code == 200
    remix = {"document": DRAG, "remix_of": slug}
    assert bob.post("/drafts", remix | {"licence": ZERO}).refusal == (422, "licence")
    assert ancestry(bob, bob.post("/drafts", remix).body["slug"]) == [("Canal", "Ann Archer")]
    assert ancestry(cat, cat.post("/drafts", remix).body["slug"]) == []


def test_work_that_outlives_its_deleted_map_keeps_what_that_owed(ann, bob):
    file = download(bob, share(ann, ANNS))
    file["based_on"].insert(0, {"title": "Dyke", "credit": "Zed"})
    slug = bob.post("/maps", file | REDRAWN).body["slug"]
    start = re.search(r'id="start".*?>(.*?)</script>', bob.page(f"/maps/{slug}/edit/"))[1]
    draft = json.loads(start)["draft"]
    assert bob.post("/drafts", draft).status == 200
    bob.post(f"/maps/{slug}/delete")
    rescued = bob.post("/drafts", draft | {"slug": None}).body["slug"]
    assert ancestry(bob, rescued) == [("Dyke", "Zed"), ("Canal", "Ann Archer")]


def test_a_cc0_file_that_descends_from_a_cc_by_map_can_be_saved_as_it_comes(ann, bob):
    freed = share(ann, DRAG, remix_of=share(ann, ANNS), licence=ZERO)
    saved = bob.post("/drafts", {"document": upload(bob, download(bob, freed))})
    assert saved.body.get("licence") == BY
