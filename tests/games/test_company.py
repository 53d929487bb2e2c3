import json
import subprocess
import sys
from io import BytesIO

import pytest
from django.conf import settings
from PIL import Image

from games.models import Rating, RatingChange
from rules.registry import GAMES
from tests.documents import DRAG
from tests.running import heard


def ratings():
    return dict(Rating.objects.filter(games__gt=0).values_list("user__username", "points"))


def test_a_game_is_rated_once_however_often_its_end_is_sent(ann, bob, race):
    assert race["rated"]
    ann.drive(race), bob.drive(race)
    for _ in range(2):
        bob.act(race, "resign"), ann.act(race, "resign")
    assert ratings()["ann"] > 1000 > ratings()["bob"]
    assert RatingChange.objects.count() == 2
    assert [row["name"] for row in ann.get("/leaderboards/racetrack").body["items"]] == [
        "ann",
        "bob",
    ]
    assert ann.get("/leaderboards/sprouts").body["items"] == []


def test_only_games_between_different_people_on_published_maps_are_rated(ann, bob):
    draft = ann.post("/maps", DRAG).body["slug"]
    for game in (
        ann.create(ann, "easy"),
        ann.create(ann, bob, ann),
        ann.create(ann, bob, map=draft),
        ann.create(ann),
    ):
        bob.act(game, "join")
        for seat in (0, 2):
            ann.act(game, "resign", {"seat": seat})
        assert (ann.game(game)["status"], ann.game(game)["rated"]) == ("finished", False)
    assert ratings() == {}


def test_a_timeout_is_rated_only_after_the_seats_first_move(later, ann, bob, race):
    ann.drive(race)
    later(days=5)
    assert (ann.game(race)["rated"], ratings()) == (False, {})
    again = bob.act(ann.act(race, "rematch").body, "join").body
    bob.drive(again), ann.drive(again)
    later(days=5)
    assert ratings()["ann"] > ratings()["bob"]


def test_a_profile_has_results_and_a_graph_but_no_unlisted_game(ann, bob, race, client):
    ann.drive(race), bob.drive(race), bob.act(race, "resign")
    ann.act(unlisted := ann.create(ann, "easy", visibility="unlisted"), "resign")
    standing = bob.get("/players/ANN").body["kinds"]["racetrack"]
    assert (standing["played"], standing["won"], standing["history"][0]) == (2, 1, 1000)
    page = client.get("/players/ann/").text
    assert f"from 1000 to {standing['rating']}" in page
    for listing in (page, client.get("/lobby/").text, client.get("/api/v1/games/recent").text):
        assert race["id"] in listing
        assert unlisted["id"] not in listing


def test_chat_is_for_the_players_and_stays_text(ann, bob, cat, race):
    assert ann.act(race, "chat", {"text": " <b>Olé</b> 🏁\x07 "}).status == 201
    assert bob.get(f"/games/{race['id']}/chat").body["items"][0]["text"] == "<b>Olé</b> 🏁"
    for path in (race["url"], "/inbox/"):
        assert "&lt;b&gt;Olé&lt;/b&gt; 🏁" in bob.page(path)
    assert "Olé" not in cat.page(race["url"])
    assert cat.get(f"/games/{race['id']}/chat").status == 403
    assert cat.act(race, "chat", {"text": "Hello"}).status == 403


@pytest.mark.parametrize(
    ("text", "status"),
    [("x" * 1000, 201), ("x" * 1001, 422), (" \n", 422)],
    ids=["full", "over", "empty"],
)
def test_a_message_has_one_to_a_thousand_characters(ann, race, text, status):
    assert ann.act(race, "chat", {"text": text}).status == status


def test_chat_and_notices_come_live(site):
    kit, kay = site.players("kit", "kay")
    with kay.socket("/ws/?all") as socket:
        game = kit.create(kit, kay, map="first-lap")
        assert heard(socket, but="game")["kind"] == "invitation"
        kay.act(game, "join"), kit.act(game, "chat", {"text": "Hello"})
        assert heard(socket, but="game") == {"type": "chat", "game": game["id"]}


def test_a_finished_game_downloads_as_json_that_replays_and_as_a_picture(ann, bob, race, client):
    path = f"/api/v1/games/{race['id']}/download"
    assert client.get(path).status_code == 409
    ann.drive(race), bob.act(race, "resign")
    saved = json.loads(client.get(path).content)
    rules = GAMES[saved["map"]["kind"]]
    map, options = rules.map_type.model_validate(saved["map"]), rules.read_options(saved["options"])
    state = rules.read_state(map, options, saved["opening"])
    for move in saved["moves"]:
        state = rules.apply(state, rules.record_type.model_validate(move["record"]))
    assert (state.to_json(), saved["places"]) == (ann.game(race)["state"], [1, 2])
    assert Image.open(BytesIO(client.get(f"{race['url']}sheet.png").content)).width == 1600


def test_the_example_bot_moves_in_every_race_that_waits_on_it(site):
    [robot] = site.players("robot")
    games = [robot.create(robot, map="first-lap") for _ in range(2)]
    token = robot.headers["Authorization"].split()[1]
    program = [sys.executable, settings.BASE_DIR / "docs/example_bot.py", site.url, token]
    subprocess.run(program, check=True, env={"no_proxy": "*"}, timeout=60)
    assert [robot.game(game)["ply"] for game in games] == [1, 1]


def test_being_invited_again_is_a_new_notice_for_that_player_alone(ann, bob, cat):
    bob.act(game := ann.create(ann, bob, cat), "leave")
    ann.act(game, "seats/1", {"user": "bob"})
    assert (bob.notices(), cat.notices()) == (["invitation"] * 2, ["invitation"])
