from functools import partial

import pytest

from background.children import pool
from maps.actions import publish_starter
from maps.models import Map, Revision
from maps.starters import load_starters
from tests.documents import DRAG
from tests.working import work


def test_a_new_map_is_a_private_draft_and_is_analysed_later(ann, bob):
    made = ann.post("/maps", DRAG)
    assert (made.status, made.body["status"], made.body["seats"]) == (201, "draft", [1, 3])
    assert made.body["analysis"] is None
    work("analysis")
    path = f"/maps/{made.body['slug']}"
    assert ann.get(path).body["analysis"]["par"] == [4, 4, 4]
    assert bob.get(path).status == bob.browser.get(f"{path}/1.svg").status_code == 404
    assert [map["slug"] for map in ann.get("/maps?kind=racetrack").body["items"]] == ["drag"]


def test_coordinates_are_rounded_to_sixteenths(ann):
    road = [[[1.03, 0.96], [15, 1], [15, 9], [1, 9]]]
    assert ann.post("/maps", {**DRAG, "road": road}).body["document"]["road"][0][0] == [1, 0.9375]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "chess"}, "kind"),
        ({"format": 2}, "newer format"),
        ({"title": " "}, "title"),
        ({"title": "two\nlines"}, "one line"),
        ({"oill": []}, "oill"),
        ({"starts": [[0, 0]]}, "road"),
        ({"oil": [[[2, 2]] * 5000]}, "5,000"),
    ],
)
def test_a_map_with_errors_is_refused_with_its_problems(ann, change, cause):
    answer = ann.post("/maps", {**DRAG, **change})
    assert answer.refusal == (422, "bad_map")
    assert cause in answer.body["problems"][0]["message"]
    assert Map.objects.count() == 1


def test_an_analysis_that_hits_its_cap_is_a_problem_and_not_a_null_par(ann, monkeypatch):
    slug = ann.post("/maps", DRAG).body["slug"]
    monkeypatch.setattr(pool, "run", partial(pool.run, seconds=0))
    work("analysis")
    assert ann.create(ann)["status"] == "playing", "A busy machine must not spoil a starter"
    map = ann.get(f"/maps/{slug}").body
    assert map["analysis"] is None
    assert [problem["code"] for problem in map["problems"]] == ["analysis_cap"]
    assert ann.post("/games", {"map": slug, "seats": [{"bot": "easy"}]}).status == 422


def test_a_changed_starter_gets_a_revision_and_running_games_keep_theirs(ann, race):
    publish_starter("drag", 1, {**DRAG, "starts": [[3, 3]]})
    assert ann.get("/maps/drag").body["seats"] == [1, 1]
    assert ann.drive(race)["state"]["cars"][0]["at"] == [3, 3]


def test_loading_the_starters_again_changes_nothing(db):
    load_starters()
    before = list(Revision.objects.values())
    load_starters()
    assert list(Revision.objects.values()) == before != []


def test_lists_are_paged(ann):
    for rank in range(2, 52):
        publish_starter(f"drag-{rank}", rank, DRAG)
    first = ann.get("/maps").body
    second = ann.get(first["next"].removeprefix("/api/v1")).body
    assert (len(first["items"]), len(second["items"]), second["next"]) == (50, 1, None)
    for query in ("page=0", "page=x", f"page={10**30}", "kind=chess"):
        assert ann.get(f"/maps?{query}").status == 422
