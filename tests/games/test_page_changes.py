"""What is sent to a game's open pages, and what a long game's page leaves out."""

import json
import re
from random import Random

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games import positions
from games.live import changes
from games.live.changes import NOTHING, changes_for
from games.live.patches import patch
from games.models import Game, Move
from games.views import game as game_views
from games.views import pictures
from maps.models import Revision
from tests.documents import DRAG
from tests.players import Player
from tests.running import heard

GUEST = AnonymousUser()


def patched(old, steps):
    return [
        new for step in steps for new in ([step] if isinstance(step, str) else old[slice(*step)])
    ]


def stand_still(player, game, plies):
    """For a game in which the player holds every seat."""
    for _ in range(plies):
        here = game["state"]["cars"][game["to_move"][0]]["at"]
        game = player.move(game, {"to": here}).body["game"]
    return game


def listed(page):
    return [int(each) for each in re.findall(r'<li value="(\d+)"', page)]


def calls_of(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(a) or real(*a, **k))
    return calls


def test_a_patch_turns_any_pieces_into_any_others():
    random = Random(0)
    for _ in range(200):
        old, new = (random.choices("abcdef", k=random.randrange(12)) for _ in range(2))
        assert patched(old, patch(old, new)) == new


def test_a_move_sends_only_what_it_changed(ann, bob, race):
    ann.drive(race)
    first = changes_for(race["id"], {1: (ann.user, NOTHING)})[1]
    bob.drive(race)
    text = changes_for(race["id"], {1: (ann.user, first.shown)})[1].message
    assert 'class=\\"wall' in first.message
    assert 'class=\\"wall' not in text
    message = json.loads(text)
    assert "".join(patched(first.shown.sheet, message["sheet"])) in ann.page(race["url"])
    parts = "".join(patched(first.shown.parts, message["parts"]))
    assert "<title>Your move" in parts
    assert "bob drove 1 right" in parts


def test_a_position_is_drawn_once_and_spectators_share_one_rendering(ann, bob, race, monkeypatch):
    readers = [Player("cy").user, Player("di").user, GUEST, ann.user, ann.user, bob.user]
    ann.drive(race)
    drawn = calls_of(monkeypatch, pictures, "draw_board")
    rendered = calls_of(monkeypatch, changes, "render_to_string")
    sent = changes_for(race["id"], {page: (each, NOTHING) for page, each in enumerate(readers)})
    ann.page(race["url"]), bob.page(race["url"]), bob.page(f"{race['url']}1.svg?themed")
    assert (len(drawn), len(rendered), len(sent)) == (1, 3, 6)
    assert "badge" in sent[3].message
    assert "badge" not in sent[0].message, "One spectator's counts would go to all of them"


def test_a_plan_is_sent_only_to_its_player(ann, bob, race):
    stay = {"to": race["state"]["cars"][1]["at"]}
    assert bob.act(race, "plan", {"moves": [stay]}).status == 200
    pages = {each: (each, NOTHING) for each in (bob.user, ann.user, GUEST)}
    sent = changes_for(race["id"], pages)
    assert [page for page in pages if "Your plan" in sent[page].message] == [bob.user]


def test_what_is_kept_obeys_a_takedown_and_a_new_name(ann, bob, race, client):
    ann.drive(race)
    pages = {each: (each, NOTHING) for each in (bob.user, Player("cy").user, GUEST)}
    paths = [race["url"] + each for each in ("", "0.svg", "1.svg?themed", "moves/0/")]
    assert len(changes_for(race["id"], pages)) == 3
    assert {client.get(path).status_code for path in paths} == {200}
    Revision.objects.filter(games=race["id"]).update(status="taken_down", title="Erased")
    User.objects.filter(username="ann").update(username="anna")
    assert {client.get(path).status_code for path in paths} == {404}
    [(page, change)] = changes_for(race["id"], pages).items()
    assert page == bob.user
    assert "anna drove" in change.message
    assert "on Erased" in "".join(change.shown.sheet)


def test_a_long_games_page_reads_only_its_latest_moves(ann, monkeypatch):
    monkeypatch.setattr(game_views, "MOVES_A_PAGE", 20)
    game = stand_still(ann, ann.create(ann, ann), 25)
    read = calls_of(monkeypatch, Move, "read")
    assert listed(ann.page(game["url"])) == list(range(8, 26))
    assert len(read) == 18
    pages = [listed(ann.page(f"{game['url']}moves/{page}/")) for page in (0, 1)]
    assert pages == [list(range(1, 21)), list(range(21, 26))]
    assert ann.browser.get(f"{game['url']}moves/2/").status_code == 404


def test_the_news_begins_with_my_last_move_however_long_ago(ann, bob):
    bob.act(game := ann.create(ann, bob, bob), "join")
    stand_still(bob, ann.act(game, "resign").body, 20)
    news = ann.page(game["url"]).split('id="news"')[1].split("</div>")[0]
    assert "You resigned" in news
    assert news.count("stood still") == 16


def test_a_replay_step_starts_from_a_position_near_it(ann, monkeypatch):
    monkeypatch.setattr(positions, "KEPT_EVERY", 3)
    started = ann.create(ann, ann, ann)
    for _ in range(8):
        ann.drive(started)
    game = Game.load(started["id"])
    truth = game.replay(8)
    assert [positions.position_at(game, ply) for ply in range(8, -1, -1)] == truth[::-1]
    read = calls_of(monkeypatch, game.rules.record_type, "model_validate")
    assert positions.position_at(game, 7) == truth[7]
    assert len(read) == 1


def test_the_badges_can_bring_the_link_to_the_next_game(ann, race):
    assert "Next game" not in ann.page(f"/badges/?beside={race['id']}")
    ann.create(ann)
    assert f"/next/?from={race['id']}" in ann.page(f"/badges/?beside={race['id']}")


def test_a_pages_socket_gets_the_changes_of_a_game_that_it_may_see(site):
    [sam] = site.players("sam")
    public, private = sam.create(sam, map="first-lap"), sam.create(sam, map=sam.upload(DRAG))
    for ply in (1, 2):  # The second page comes after the game's last has gone.
        with site.socket("/ws/guest/?all") as socket:
            for request in ({"page": private["id"]}, {"page": public["id"]}, {"ping": True}):
                socket.send(json.dumps(request))
            assert (heard(socket)["code"], heard(socket)["type"]) == ("unknown_game", "pong")
            sam.drive(private), sam.drive(public)
            assert f'data-ply="{ply}"' in "".join(heard(socket)["parts"])
