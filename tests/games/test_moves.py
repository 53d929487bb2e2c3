import json

import pytest

from games.actions import moves
from games.models import Game, Move
from tests.documents import flat_out


def test_a_race_is_played_to_the_end(ann, bob, race):
    for player in [ann, bob] * 3 + [ann]:
        game = player.drive(race)
    assert (game["status"], game["ply"], game["to_move"]) == ("finished", 7, [])
    assert [(seat["name"], seat["place"]) for seat in game["seats"]] == [("ann", 1), ("bob", 2)]
    items = bob.get(f"/games/{race['id']}/moves").body["items"]
    assert [(item["ply"], item["seat"]) for item in items] == [(ply, ply % 2) for ply in range(7)]
    assert items[0]["move"] == {"to": [3, 3]}


def test_only_the_seat_to_move_gets_a_prompt(ann, bob, race):
    assert len(ann.game(race)["prompt"]["choices"]) == 9
    assert bob.game(race)["prompt"] is None
    assert [game["id"] for game in ann.get("/games?turn=mine").body["items"]] == [race["id"]]
    assert bob.get("/games?turn=mine").body["items"] == []


def test_a_repeated_move_gets_the_first_answer_however_late(ann, bob, race):
    first = ann.move(race, {"to": [3, 3]})
    bob.act(race, "resign")
    again = ann.move(race, {"to": [3, 3]})
    assert (first.status, again.status) == (201, 200)
    assert again.body["record"] == first.body["record"]
    assert again.body["game"]["ply"] == 2


def test_a_refused_move_changes_nothing(ann, bob, cat, race):
    game = ann.drive(race)
    before = Game.objects.values().get()
    assert ann.move(race, {"to": [3, 4]}).refusal == (409, "stale_ply")
    assert bob.move(race, {"to": [3, 3]}).refusal == (409, "stale_ply")
    assert bob.move({**game, "ply": 10**30}, {"to": [3, 5]}).refusal == (409, "stale_ply")
    assert ann.move(game, {"to": [5, 3]}).refusal == (403, "not_your_turn")
    assert ann.move(game, {"to": [3, 5]}, seat=1).refusal == (403, "not_your_seat")
    assert cat.move(game, {"to": [3, 5]}).refusal == (403, "not_a_player")
    assert bob.move(game, {"to": [9, 5]}).refusal == (422, "out_of_reach")
    assert Game.objects.values().get() == before
    assert Move.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "body"),
        (b"{", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[]", "object"),
        (b'{"move": {"to": [3, 3]}}', "ply"),
        (b'{"ply": "0", "move": {"to": [3, 3]}}', "ply"),
        (b'{"ply": false, "move": {"to": [3, 3]}}', "ply"),
        (b'{"ply": -1, "move": {"to": [3, 3]}}', "ply"),
        (b'{"ply": 0, "move": null}', "move"),
        (b'{"ply": 0, "move": {"to": [NaN, 3]}}', "move.to[0]"),
        (b'{"ply": 0, "move": {"to": [3, 1e999]}}', "move.to[1]"),
        (b'{"ply": 0, "move": {"to": [3, ' + b"9" * 5000 + b"]}}", "not JSON"),
        (b'{"ply": 0, "move": {"to": [3.5, 3]}}', "to[0]"),
        (b'{"ply": 0, "move": {"to": [3, 3], "a\\u0000": 1}}', "NUL"),
        (b'{"ply": 0, "move": {"to": "\\ud800"}}', "half of a character"),
        (b'{"ply": 0, "move": {"to": ' + b"[" * 50 + b"]" * 50 + b"}}", "nested"),
        (b"[" * 100_000, "nested"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_a_malformed_move_is_told_why(ann, race, body, cause):
    answer = ann.act(race, "moves", body)
    assert answer.status == 422
    assert cause in answer.body["message"]
    assert not Move.objects.exists()


def test_a_move_over_a_megabyte_is_too_large(ann, race):
    body = json.dumps({"ply": 0, "move": {"to": "x" * 2**20}}).encode()
    assert ann.act(race, "moves", body).refusal == (413, "too_large")


def test_nobody_moves_before_the_start_or_after_the_end(ann, bob, race):
    assert ann.move(ann.create(ann, None), {"to": [3, 3]}).refusal == (409, "not_started")
    over = bob.act(race, "resign").body
    assert ann.move(over, {"to": [3, 3]}).refusal == (409, "game_over")


def test_resigning_twice_changes_nothing(ann, bob, race):
    first, second = (bob.act(race, "resign") for _ in range(2))
    assert first == second
    assert [seat["place"] for seat in first.body["seats"]] == [1, 2]
    assert ann.act(race, "resign").body["ply"] == 1


def test_the_others_play_on_after_a_resignation(ann):
    game = ann.create(ann, ann, ann)
    assert ann.act(game, "resign").refusal == (422, "which_seat")
    game = ann.act(game, "resign", {"seat": 0}).body
    assert (game["status"], game["to_move"]) == ("playing", [1])


def test_pass_and_play_names_the_seat_only_when_several_may_move(ann):
    turns = ann.create(ann, ann)
    assert ann.move(turns, flat_out(turns, 0)).status == 201
    rounds = ann.create(ann, ann, options={"order": "rounds"})
    assert ann.move(rounds, flat_out(rounds, 1)).refusal == (422, "which_seat")
    assert ann.move(rounds, flat_out(rounds, 1), seat=1).body["game"]["to_move"] == [0]


def test_whoever_loses_a_race_to_write_decides_again(ann, bob, race):
    """Both act on the game as they read it before Ann's move."""
    readings = [Game.objects.whole().get() for _ in range(2)]
    ann.drive(race)
    assert moves.play(ann.user, readings[0], 0, {"to": [3, 3]}).repeated
    assert moves.resign(bob.user, readings[1]).ply == 2
    assert list(Move.objects.values_list("ply", "seat")) == [(0, 0), (1, 1)]


def test_a_failed_push_does_not_fail_the_move(
    ann, race, settings, django_capture_on_commit_callbacks, caplog
):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "no.such.Layer"}}
    with django_capture_on_commit_callbacks(execute=True):
        assert ann.drive(race)["ply"] == 1
    assert "did not take" in caplog.text
