"""Quick pairing, seats that are kept for a link, the lobby, challenges and following."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.robotparser import RobotFileParser

import pytest

from moderation.account_deletion import delete_account
from rules.registry import GAMES
from tests.players import Guest, Player

QUICK = {"kind": "racetrack", "clock": "live"}
BY_LINK = {"open": True, "link": True}
FORM = {"who-0": "me", "clock": "standard", "visibility": "public"}


def lobby(player, query=""):
    return {game["id"] for game in player.get(f"/games/open?{query}").body["items"]}


def set_up(player, query="", **fields):
    options = {f"option-{each.name}": each.choices[0].value for each in GAMES["racetrack"].options}
    answer = player.browser.post(f"/play/drag/{query}", FORM | options | fields)
    assert answer.status_code == 302, answer.context["form"].errors
    return player.game({"id": answer.url.split("/")[2]})


def test_two_who_want_the_same_are_paired(ann, bob, cat):
    waiting = ann.post("/games/quick", QUICK).body
    assert ann.post("/games/quick", QUICK).body["id"] == waiting["id"]
    assert cat.post("/games/quick", QUICK | {"clock": "brisk"}).body["status"] == "waiting"
    paired = bob.post("/games/quick", QUICK).body
    assert (paired["id"], paired["status"], paired["rated"]) == (waiting["id"], "playing", True)
    assert ann.post("/games/quick", QUICK).body["id"] != waiting["id"]


def test_equal_custom_clocks_pair(ann, bob):
    ann.post("/games/quick", QUICK | {"clock": {"bank": 90, "increment": 5}})
    paired = bob.post("/games/quick", QUICK | {"clock": {"increment": 5, "bank": 90}})
    assert paired.body["status"] == "playing"


def test_quick_pairing_passes_over_the_blocked_and_ordinary_games(ann, bob, cat):
    cat.create(cat, None, clock="live")
    ann.post("/games/quick", QUICK), bob.post("/players/ann/block")
    assert bob.post("/games/quick", QUICK).body["status"] == "waiting"


def test_nobody_is_paired_live_with_somebody_who_left_long_ago(later, ann, bob):
    game = ann.post("/games/quick", QUICK).body
    later(minutes=16, worker=False)
    assert bob.post("/games/quick", QUICK).body["status"] == "waiting"
    later(seconds=1)
    assert ann.game(game)["expired"]


def test_a_quick_game_of_no_known_kind_is_refused(ann):
    assert ann.post("/games/quick", {"kind": "chess"}).refusal == (422, "unknown_kind")


def test_people_who_ask_at_the_same_instant_are_paired_with_each_other(site):
    players = site.players(*(f"hasty{number}" for number in range(8)))
    order = {"kind": "racetrack", "clock": {"bank": 9000, "increment": 1}}
    with ThreadPoolExecutor(8) as threads:
        games = list(threads.map(lambda each: each.post("/games/quick", order).body, players))
    assert len({game["id"] for game in games}) == 4
    assert {players[0].game(game)["status"] for game in games} == {"playing"}


def test_a_friends_seat_is_only_for_the_links_holder(ann, bob, cat):
    game = set_up(ann, **{"who-1": "link"})
    assert lobby(cat) == set()
    assert cat.act(game, "join").refusal == (403, "needs_link")
    assert cat.act(game, "join", {"key": "guess"}).status == 403
    assert cat.browser.post(f"{game['url']}join/").url == game["url"]
    assert game["invite_key"] not in cat.page(game["url"]) + str(cat.game(game))
    bob.browser.post(f"/invite/{game['invite_key']}/")
    assert [seat["name"] for seat in ann.game(game)["seats"]] == ["ann", "bob"]


def test_a_stranger_beside_a_friends_seat_gets_neither_it_nor_its_link(ann, bob, cat):
    game = ann.create(ann, BY_LINK, None)
    assert lobby(cat) == {game["id"]}
    assert cat.act(game, "join").body["seats"][2]["name"] == "cat"
    assert game["invite_key"] not in cat.page(game["url"])
    assert lobby(bob) == set()


def test_a_friends_seat_stays_closed_when_they_leave_it(ann, bob, cat):
    game = ann.create(ann, BY_LINK, BY_LINK)
    bob.act(game, "join", {"key": game["invite_key"]}), bob.act(game, "leave")
    named = set_up(ann, **{"who-1": "@bob"})
    delete_account(bob.user)
    assert ann.game(named)["seats"][1]["status"] == "open"
    assert lobby(cat) == set()


def test_the_lobby_is_filtered_by_what_its_cards_say(ann, bob):
    guest = Guest()
    rated = [ann.create(ann, None), ann.create(ann, None, clock="live")]
    casual = [
        ann.create(ann, None, rated=False, clock={"bank": 600, "increment": 0}),
        ann.create(ann, None, "easy", clock={"bank": 86400, "increment": 0}),
        ann.create(ann, ann, None, clock="none"),
        ann.create(None),
        guest.create(guest, None),
    ]
    assert [game["rated"] for game in rated + casual] == [True] * 2 + [False] * 5
    assert lobby(bob, "rated=true") == {game["id"] for game in rated}
    assert lobby(bob, "rated=false") == {game["id"] for game in casual}
    assert lobby(bob, "pace=live") == {rated[1]["id"], casual[0]["id"]}
    assert lobby(bob, "pace=slow") == lobby(bob) - lobby(bob, "pace=live")
    assert lobby(bob, "kind=sprouts") == set()
    assert bob.get("/games/open?kind=chess").status == 422
    assert bob.page("/lobby/?kind=&pace=live&rated=true").count('class="card"') == 1


def test_a_lobby_card_has_the_clock_the_ratings_and_the_stakes(ann, bob, race):
    ann.drive(race), bob.drive(race), bob.act(race, "resign")
    ann.create(ann, None, clock="live", title="<i>Sunday</i> cup")
    page, rating = bob.page("/lobby/"), ann.get("/players/ann").body["kinds"]["racetrack"]["rating"]
    for told in ("5 minutes + 15 seconds", "Rated", f"({rating})", "&lt;i&gt;Sunday&lt;/i&gt; cup"):
        assert told in page


def test_the_form_sets_the_stakes_and_the_title(ann):
    game = set_up(ann, **{"who-1": "lobby"}, stakes="casual", title=" Sunday\tcup ")
    assert (game["rated"], game["title"]) == (False, "Sunday cup")
    assert "It was set up as casual." in ann.page(game["url"])


def test_a_title_is_one_short_line(ann):
    for title in ("x" * 61, "two\nlines"):
        assert (
            ann.post("/games", {"map": "drag", "seats": [{"open": True}], "title": title}).status
            == 422
        )


def test_what_is_typed_in_a_hidden_field_does_not_matter(ann):
    assert set_up(ann, **{"who-1": "easy", "name-1": "x" * 200}, bank="-3")["status"] == "playing"


def test_the_form_shuffles_and_gives_a_bot_game_no_clock(ann):
    form = ann.browser.get("/play/drag/?rival=easy").context["form"]
    assert (form["shuffle"].value(), form["clock"].value()) == (True, "none")


def test_a_challenge_leads_to_a_form_with_that_player(ann, bob, race):
    ann.drive(race), bob.drive(race), bob.act(race, "resign")
    for path in ("/players/bob/", "/ranks/", race["url"], "/", "/players/?q=BO"):
        assert "/play/?against=bob" in ann.page(path)
        assert "/play/?against=ann" not in ann.page(path)
    assert "/play/drag/?against=bob" in ann.page("/play/?against=bob")
    assert '<option value="@bob" selected>' in ann.page("/play/drag/?against=bob")
    assert set_up(ann, **{"who-1": "@bob"})["seats"][1]["status"] == "invited"


def test_the_form_lists_recent_opponents_and_the_followed(ann, bob, cat, race):
    ann.post("/players/cat/follow")
    assert all(f'value="@{name}"' in ann.page("/play/drag/") for name in ("bob", "cat"))
    bob.post("/players/ann/block")
    assert 'value="@bob"' not in ann.page("/play/drag/")


def test_following_is_undone_by_hand_or_by_a_block(ann, bob, cat):
    for name in ("bob", "bob", "cat"):
        followed = ann.post(f"/players/{name}/follow", {"followed": True})
    assert followed.body["items"] == ["bob", "cat"]
    assert ann.post("/players/cat/follow", {"followed": False}).body["items"] == ["bob"]
    bob.post("/players/ann/block")
    assert ann.get("/follows").body["items"] == []
    assert ann.post("/players/bob/follow").refusal == (403, "blocked")
    assert ann.post("/players/ann/follow").refusal == (422, "own_name")


def test_a_search_finds_parts_of_names_and_no_guests(ann):
    Player("Joanna"), Player("Annika"), Guest()
    assert ann.get("/players?q=ANN").body["items"] == ["ann", "Annika", "Joanna"]
    for nothing in ("guest", "", "%25"):
        assert ann.get(f"/players?q={nothing}").body["items"] == []


def test_a_players_games_are_the_public_ones_and_those_shared_with_the_caller(ann, bob, cat, race):
    unlisted, waiting = ann.create(ann, bob, visibility="unlisted"), ann.create(ann, BY_LINK)
    bob.act(unlisted, "join")

    def seen_by(player):
        return {game["id"] for game in player.get("/players/ann/games").body["items"]}

    assert seen_by(cat) == {race["id"]}
    assert seen_by(bob) == {race["id"], unlisted["id"]}
    assert seen_by(ann) == {race["id"], unlisted["id"], waiting["id"]}


@pytest.mark.parametrize(
    ("path", "body", "told"),
    [
        ("seats/1", {"bot": "easy"}, "ann started Racetrack on Drag without you."),
        ("seats/1", {"open": True}, "ann took back your seat in Racetrack on Drag."),
        ("start", None, "ann started Racetrack on Drag without you."),
    ],
)
def test_whoever_loses_a_seat_is_told(ann, bob, path, body, told):
    assert ann.act(ann.create(ann, bob), path, body).status == 200
    assert bob.notices("text")[-1] == told


def test_a_pasted_link_unfurls_with_its_board(ann, race, client):
    invitation = f"/invite/{ann.create(ann, BY_LINK)['invite_key']}/"
    ann.drive(race)
    pictures = set()
    for path in (race["url"], invitation):
        picture = re.search(r'og:image" content="(http[^"]+)', client.get(path).text)[1]
        pictures.add(client.get(picture).content)
        robots = RobotFileParser()
        robots.parse(client.get("/robots.txt").text.splitlines())
        assert robots.can_fetch("Twitterbot", picture)
        assert not robots.can_fetch("Googlebot", path)
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 2


def test_a_quick_game_whose_seats_were_changed_pairs_nobody(ann, bob, drag):
    order = {"kind": "racetrack", "clock": "standard"}
    game = ann.post("/games/quick", order).body
    own = [seat["name"] for seat in game["seats"]].index("ann")
    ann.act(game, f"seats/{own}", {"bot": "hard"})
    assert bob.post("/games/quick", order).body["id"] != game["id"]


def test_an_invitation_to_a_live_game_soon_expires(ann, bob, drag, later):
    game = ann.create(ann, bob, clock="live")
    later(minutes=16)
    assert ann.game(game)["status"] == "cancelled"
