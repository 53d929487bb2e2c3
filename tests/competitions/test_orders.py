from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.models import Competition
from maps.actions import publish_starter
from tests.competitions.holding import Held
from tests.documents import DRAG
from tests.pencilsite.test_access import TWO_SPOTS
from tests.players import Guest

ORDER = {"name": "Cup", "format": "swiss", "maps": ["drag"], "clock": "brisk"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"clock": "none"}, "needs a clock"),
        ({"maps": []}, "at least one map"),
        ({"maps": ["nowhere"]}, "no map “nowhere”"),
        ({"maps": ["drag", "two"]}, "mixed kinds: Racetrack, Sprouts"),
        ({"fresh_maps": 2}, "cannot be mixed"),
        ({"maps": ["lone"]}, "no seats for a game of two"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "in the past"),
        ({"format": "league"}, "format"),
        ({"format": "knockout", "rounds": 3}, "Only a Swiss"),
        ({"legs": 3}, "legs"),
        ({"name": ""}, "name"),
        ({"options": {"crashes": "soft"}}, "crashes"),
        ({"format": "ladder", "maps": [], "fresh_maps": 2}, "never ends"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(ann, change, words):
    publish_starter("two", 1, TWO_SPOTS | {"spots": [[300, 500], [700, 500]]})
    publish_starter("lone", 1, DRAG | {"starts": DRAG["starts"][:1]})
    answer = ann.post("/competitions", ORDER | change)
    assert (answer.status, Competition.objects.count()) == (422, 0)
    assert words in answer.body["message"]


def test_creating_enters_nobody_and_too_few_cannot_start(ann):
    cup = Held(ann, "swiss", 3, start=False)
    assert (cup.now()["status"], cup.now()["rounds"]) == ("open", [])
    assert [name for (name,) in cup.table("name")] == ["p1", "p2", "p3"]
    assert "needs 4, and has 3" in cup.act(ann, "start").body["message"]
    assert cup.act(cup[1], "start").status == 403


def test_it_starts_by_itself_or_is_cancelled_and_says_why(later, ann):
    soon = (timezone.now() + timedelta(hours=1)).isoformat()
    cup = Held(ann, "knockout", 2, start=False, starts_at=soon)
    small = ann.post("/competitions", ORDER | {"starts_at": soon}).body
    cup[1].post(f"/competitions/{small['id']}/join")
    assert cup.now()["status"] == "open"
    later(hours=1)
    assert [game["status"] for game in cup.games()] == ["playing"]
    small = ann.get(f"/competitions/{small['id']}").body
    assert (small["status"], "too few players" in small["remark"]) == ("cancelled", True)
    assert any("too few players" in text for text in cup[1].notices("text"))


def test_too_many_rounds_are_cut_at_the_start_and_it_says_so(ann):
    cup = Held(ann, "swiss", 4, rounds=9)
    assert cup.now()["planned_rounds"] == 3
    assert "3 rounds and not 9" in ann.page(cup.url)


def test_who_may_enter(ann, bob, cat):
    cup = Held(ann, "round_robin", 11, start=False)
    assert cup.act(Guest(), "join").refusal == (403, "guest")
    assert bob.post("/me/bot").status == 200
    assert cup.act(bob, "join").refusal == (403, "no_bots")
    assert [cup.act(cat, "join").status for _ in range(2)] == [200, 200]
    assert cup.act(ann, "join").refusal == (409, "full")
    for_all = ann.post("/competitions", ORDER | {"bots": True}).body
    assert bob.post(f"/competitions/{for_all['id']}/join").body["standings"][0]["program"]
    assert "bob (bot)" in ann.page(for_all["url"])


def test_the_form_sets_one_up_in_the_organisers_time_zone(later, ann):
    ann.post("/preferences", {"time_zone": "Asia/Tokyo"})
    form = {"name": "Cup", "format": "knockout", "map-0": "drag", "clock": "live", "legs": "2"}
    late = ann.browser.post("/competitions/new/", form | {"starts_at": "2031-03-03T20:00"})
    assert "in the past" in late.text
    made = ann.browser.post("/competitions/new/", form | {"starts_at": "2031-03-03T22:00"})
    assert made.url == (competition := Competition.objects.get()).get_absolute_url()
    assert competition.starts_at == timezone.now() + timedelta(hours=1)
