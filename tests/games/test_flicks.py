"""Nobody can see a flick before it is committed, or have it flicked again."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games.models import Move
from tests.documents import SKIRMISH

LAUNCH = {"action": "launch", "from": 0, "angle": 0, "power": 0.5}


@pytest.fixture
def battle(ann):
    return ann.create(ann, ann, map=ann.post("/maps", SKIRMISH).body["slug"])


def test_a_flick_has_no_preview(ann, battle):
    assert ann.act(battle, "preview", {"ply": 0, "move": LAUNCH}).refusal == (422, "no_preview")


def test_the_same_move_in_the_same_position_flicks_differently_in_each_game(ann, battle):
    games = [ann.create(ann, ann, map=battle["map"]) for _ in range(5)]
    assert len({str(ann.move(game, LAUNCH).body["record"]["line"]) for game in games}) == 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"from": 1}, "someone else's"),
        ({"from": 99}, "not on the sheet"),
        ({"action": "fire"}, "generator cannot fire"),
        ({"power": 1.01}, "power"),
        ({"power": "1"}, "power"),
        ({"angle": 1e9}, "angle"),
        ({"angle": float("nan")}, "angle"),
        ({"line": [[0, 0], [1, 1]]}, "line"),
    ],
)
def test_a_refusal_names_its_reason_and_shows_no_line(ann, battle, change, cause):
    answer = ann.move(battle, {**LAUNCH, **change})
    assert answer.status == 422
    assert cause in answer.body["message"]
    assert set(answer.body) <= {"code", "message", "at"}
    assert not Move.objects.exists()


def test_racing_retries_all_get_the_one_line_that_was_stored(site):
    [fay] = site.players("fay")
    game = fay.create(fay, fay, map=fay.upload(SKIRMISH))
    with ThreadPoolExecutor(10) as threads:
        answers = list(threads.map(lambda _: fay.move(game, LAUNCH), range(10)))
    [stored] = fay.get(f"/games/{game['id']}/moves").body["items"]
    assert [answer.body["record"] for answer in answers] == [stored["record"]] * 10
    assert all(answer.body["game"]["state"] == fay.game(game)["state"] for answer in answers)
