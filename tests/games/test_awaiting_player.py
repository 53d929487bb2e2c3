import re

from tests.documents import DRAG


def test_my_games_and_the_next_game_go_by_deadline(ann):
    none, relaxed, brisk = (ann.create(ann, clock=each) for each in ("none", "relaxed", "brisk"))
    listed = re.findall(r'class="card" href="([^"]+)"', ann.page("/games/"))
    assert listed == [brisk["url"], relaxed["url"], none["url"]]
    ann.act(none, "resign")
    assert ann.browser.get("/next/", {"from": none["id"]}).url == brisk["url"]


def test_a_test_drive_ends_the_one_before_but_no_game_with_a_friend(ann, bob):
    order = {"map": ann.post("/maps", DRAG).body["slug"], "draft": True, "clock": "none"}
    bob.act(together := ann.create(ann, bob, **order), "join")
    games = [together, ann.create(ann, **order), ann.create(ann, **order)]
    assert [ann.game(game)["status"] for game in games] == ["playing", "finished", "playing"]
