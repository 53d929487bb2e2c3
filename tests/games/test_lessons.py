import json

import pytest

from rules.registry import GAMES


def drive(*points):
    return [{"to": point} for point in points]


def flick(action, piece, angle, power):
    return [{"action": action, "from": piece, "angle": angle, "power": power}]


# For each step, moves that pass it and moves that fail it.
ANSWERS = {
    "racetrack": [
        (drive([3, 7]), drive([2, 6])),
        (drive([5, 7]), drive([4, 7])),
        (drive([10, 7]), drive([11, 7])),
        (drive([8, 7], [11, 6], [13, 4], [14, 1]), drive([7, 8], [9, 10])),
    ],
    "sprouts": [
        ([{"from": 0, "to": 1}], [{"from": 0, "to": 0}]),
        ([{"from": 2, "to": 2}], [{"from": 0, "to": 2}]),
        ([{"from": 1, "to": 3, "way": 1}], [{"from": 3, "to": 4}]),
    ],
    "spacewars": [
        (flick("launch", 0, 0, 0.3), flick("launch", 0, 180, 1)),
        (flick("move", 2, 20, 0.2), flick("fire", 2, 20, 0.2)),
        (flick("fire", 2, -20, 0.3), flick("fire", 2, 90, 0.3)),
        (flick("move", 2, -13, 0.4), flick("fire", 2, -13, 0.4)),
    ],
}


def attempt(client, kind, number, moves):
    body = json.dumps({"moves": moves})
    return client.post(f"/api/v1/lessons/{kind}/{number}", body, "application/json")


@pytest.mark.parametrize("kind", GAMES)
def test_a_stranger_can_pass_and_fail_each_step_and_nothing_is_stored(client, kind):
    """This test has no database. A flick can miss, so each answer gets many tries."""
    steps = zip(GAMES[kind].lesson(), ANSWERS[kind], strict=True)
    for number, (step, (right, wrong)) in enumerate(steps, 1):
        assert step.title in client.get(f"/learn/{kind}/{number}/").text
        for moves, words in ((right, step.praise), (wrong, step.hint)):
            tries = (attempt(client, kind, number, moves).json()["text"] for _ in range(30))
            assert any(text.endswith(words) for text in tries), (number, moves)
    assert "Play a bot" in client.get(f"/learn/{kind}/{number}/").text


def test_a_step_of_several_moves_goes_on_under_the_real_referee(client):
    going = attempt(client, "racetrack", 4, drive([8, 7])).json()
    assert (going["passed"], going["prompt"]["principal"]) == (None, [11, 7])
    assert attempt(client, "racetrack", 4, drive([15, 1])).json()["code"] == "out_of_reach"
    assert attempt(client, "racetrack", 1, drive([3, 7], [4, 7])).status_code == 409
    assert attempt(client, "racetrack", 5, drive([3, 7])).status_code == 404


def test_a_lesson_leads_back_only_to_a_game_on_this_site(client):
    assert "Back to your game" in client.get("/learn/sprouts/3/?back=/invite/abc/").text
    assert "Back to your game" not in client.get("/learn/sprouts/3/?back=//example.org/").text
