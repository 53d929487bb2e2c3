from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import restrictions
from accounts.models import User
from games.clocks.holidays import freeze_for_suspension
from games.models import Game
from maps.models import Map
from moderation import reports
from tests.documents import DRAG
from tests.players import Guest
from tests.working import work

PASSWORD = "graph paper 7"


@pytest.fixture
def guest(drag):
    return Guest()


def sign_up(guest, name="dee"):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return guest.browser.post("/accounts/signup/", form)


def sign_in(guest, player):
    player.user.set_password(PASSWORD)
    player.user.save()
    return guest.browser.post("/accounts/login/", {"login": player.name, "password": PASSWORD})


def test_a_guest_has_a_name_and_a_token_at_once(guest, ann):
    assert guest.get("/me").body == {
        "name": guest.name,
        "guest": True,
        "bot": False,
        "language": "en",
    }
    assert ann.get("/me").body["guest"] is False


def test_a_site_can_take_no_guests(drag, settings, client):
    settings.GUESTS = False
    assert client.post("/api/v1/guests").status_code == 403
    assert client.post("/try/racetrack/").url.startswith("/accounts/signup/")
    assert not User.objects.exists()


def test_making_guests_is_limited_but_a_class_gets_in(drag, settings):
    settings.RATE_LIMITS = True
    statuses = [Client().post("/api/v1/guests").status_code for _ in range(61)]
    assert statuses == [201] * 60 + [429]
    assert Client().post("/try/racetrack/").status_code == 429


def test_following_links_makes_no_guest(ann, client):
    game = ann.create(ann, None)
    for path in ("/", "/try/racetrack/", "/play/drag/", "/guest/", "/quick/", "/maps/new/sprouts/"):
        client.get(path, follow=True)
    client.get(f"/invite/{game['invite_key']}/"), client.get(f"{game['url']}join/")
    assert not User.objects.filter(guest=True).exists()


def test_one_post_seats_a_stranger_against_a_bot_with_no_clock(drag, client):
    game = client.get("/api/v1" + client.post("/try/racetrack/").url.rstrip("/")).json()
    assert (game["clock"], game["prompt_seat"], game["seats"][1]["bot"]) == ("none", 0, "easy")


def test_a_lapsed_sign_in_does_not_turn_into_a_guest(drag, client):
    assert client.post("/try/racetrack/", {"page_user": "7"}).url.startswith("/accounts/login/")


def test_a_full_game_makes_no_guest(race, client):
    client.post(f"/invite/{Game.objects.get().invite_key}/")
    assert not User.objects.filter(guest=True).exists()


def test_the_way_on_as_a_guest_stays_on_the_site(drag, client):
    assert client.post("/guest/", {"next": "//example.org/"}).url == "/"
    assert client.post("/guest/", {"next": "/maps/new/sprouts/"}).url == "/maps/new/sprouts/"


def test_only_a_guests_first_move_is_suggested(guest, ann):
    game = guest.create(guest, "easy")
    move = guest.get(f"/games/{game['id']}/first-move").body
    assert guest.move(game, move).status == 201
    work("bots")
    assert guest.get(f"/games/{game['id']}/first-move").refusal == (403, "no_suggestion")
    assert ann.get(f"/games/{ann.create(ann, 'easy')['id']}/first-move").status == 403


def test_a_game_with_a_guest_is_casual(guest, ann):
    game = ann.create(ann, None)
    assert game["rated"]
    assert not guest.act(game, "join").body["rated"]
    ann.drive(game), guest.drive(game), guest.act(game, "resign")
    assert ann.get("/leaderboards/racetrack").body["items"] == []


def test_a_guest_publishes_nothing(guest, ann):
    slug = guest.post("/maps", DRAG).body["slug"]
    work("analysis")
    order = {"map": "drag", "seats": [{"open": True}] * 2}
    for path, body in {
        f"/maps/{slug}/submit": None,
        "/maps/drag/like": {"liked": True},
        "/games": order | {"title": "Hello, stranger"},
    }.items():
        assert guest.post(path, body).refusal == (403, "guest")
    assert guest.post("/games", {"map": slug, "seats": [{"user": "ann"}]}).status == 403


def test_a_guest_does_not_chat_with_strangers(guest, ann, bob):
    from_lobby, by_name = ann.create(ann, None), guest.create(guest, ann)
    guest.act(from_lobby, "join"), ann.act(by_name, "join")
    for game in (from_lobby, by_name):
        for each in (guest, ann):
            assert each.act(game, "chat", {"text": "Hi"}).refusal == (403, "guest")
    crowd = ann.create(ann, None, None)
    guest.act(crowd, "join"), bob.act(crowd, "join")
    assert ann.act(crowd, "chat", {"text": "Just us"}).status == 201
    assert guest.get(f"/games/{crowd['id']}/chat").body["items"] == []
    assert "Just us" not in guest.page(crowd["url"]) + str(guest.notices("text"))


def test_a_guest_chats_with_whoever_sent_the_link_and_in_the_rematch(guest, ann):
    game = ann.create(ann, {"open": True, "link": True})
    guest.act(game, "join", {"key": game["invite_key"]})
    assert guest.act(game, "chat", {"text": "Hi"}).status == 201
    ann.act(game, "resign")
    again = guest.act(game, "rematch").body
    ann.act(again, "join")
    assert guest.act(again, "chat", {"text": "Again"}).status == 201


def test_signing_up_keeps_games_results_notes_and_maps(guest, ann):
    over, going = guest.create(guest, ann), guest.create(guest, ann)
    ann.act(over, "join"), ann.act(going, "join"), ann.act(over, "resign")
    guest.act(going, "note", {"text": "Brake early"})
    slug = guest.post("/maps", DRAG | {"credit": guest.name}).body["slug"]
    assert sign_up(guest).url == "/"
    own = guest.browser.get("/api/v1/games").json()["items"]
    assert {game["id"]: game["seats"][0]["name"] for game in own} == {
        over["id"]: "dee",
        going["id"]: "dee",
    }
    assert "Brake early" in guest.page(going["url"])
    assert ann.get("/players/dee").body["kinds"]["racetrack"]["won"] == 1
    assert not ann.game(going)["rated"]
    map = Map.objects.get(slug=slug)
    assert (map.author.username, map.newest.credit) == ("dee", "dee")
    assert ann.notices("text")[0] == "dee invites you to Racetrack on Drag."
    assert guest.get("/me").status == 401


def test_signing_in_adds_the_games_to_that_account_even_one_against_it(guest, ann, bob):
    won, against_her = guest.create(guest, bob), guest.create(guest, ann)
    bob.act(won, "join"), bob.act(won, "resign")
    ann.act(against_her, "join"), ann.act(against_her, "resign")
    bob.post(f"/players/{guest.name}/block")
    assert sign_in(guest, ann).status_code == 302
    assert len(ann.get("/games").body["items"]) == 2
    results = ann.get("/players/ann").body["kinds"]["racetrack"]
    assert (results["played"], results["won"]) == (1, 1)
    assert bob.get("/blocks").body["items"] == ["ann"]


def test_a_failed_sign_up_leaves_the_guest_as_they_were(guest):
    game = guest.create(guest, "easy")
    assert sign_up(guest, "Guest-12").status_code == 200
    assert game["url"] in guest.page("/games/")


def test_a_guest_cannot_give_their_account_a_password_or_an_address(guest):
    for path in ("/accounts/password/set/", "/accounts/email/"):
        assert guest.browser.get(path).url.startswith("/accounts/login/")


def test_an_idle_guest_goes_and_the_opponents_game_stays_whole(later, ann):
    idle, playing, returning = Guest(), Guest(), Guest()
    game = ann.create(ann, None)
    idle.act(game, "join"), ann.drive(game), idle.act(game, "resign")
    playing.create(playing, "easy", clock="none")
    later(days=29)
    returning.get("/me")
    work("idle guests")
    assert User.objects.filter(guest=True).count() == 3
    later(days=2)
    work("idle guests")
    left = set(User.objects.filter(guest=True).values_list("username", flat=True))
    assert left == {playing.name, returning.name}
    assert [seat["name"] for seat in ann.game(game)["seats"]] == ["ann", "Anonymous"]
    assert len(ann.get(f"/games/{game['id']}/moves").body["items"]) == 2
    later(days=30)
    work("idle guests")
    assert User.objects.get(guest=True).username == playing.name


def test_a_guest_takes_no_holiday(guest):
    assert guest.post("/holiday", {"days": 14}).status == 403


def test_signing_up_sheds_no_report_mute_or_suspension(guest, ann):
    reports.report(ann.user, reports.find_reportable(ann.user, "player", guest.name), "Rude")
    until = timezone.now() + timedelta(days=7)
    restrictions.mute(guest.user, until)
    restrictions.suspend(guest.user, until, "Rude")
    freeze_for_suspension(guest.user, until)
    sign_up(guest)
    dee = User.objects.get(username="dee")
    assert (dee.muted_until, dee.suspended_until, dee.suspension_reason) == (until, until, "Rude")
    assert (dee.cases.count(), dee.holidays.get().end) == (1, until)


def test_signing_in_brings_nobody_into_a_waiting_game_that_blocks_them(guest, ann, bob):
    ann.post("/players/bob/block")
    game = ann.create(ann, None, None)
    guest.act(game, "join")
    sign_in(guest, bob)
    assert [seat["status"] for seat in ann.game(game)["seats"]] == ["taken", "open", "open"]


def test_two_notes_that_were_joined_can_still_be_shortened(guest, ann):
    game = guest.create(guest, ann)
    ann.act(game, "join")
    guest.act(game, "note", {"text": "a" * 4000}), ann.act(game, "note", {"text": "b" * 4000})
    sign_in(guest, ann)
    text = ann.get(f"/games/{game['id']}/note").body["text"]
    assert ann.act(game, "note", {"text": text + "c"}).status == 422
    assert ann.act(game, "note", {"text": text[:-1]}).status == 200


def test_a_guest_can_ask_for_a_rematch_on_a_friends_own_map(guest, ann):
    slug = ann.post("/maps", DRAG).body["slug"]
    work("analysis")
    game = ann.create(ann, {"open": True, "link": True}, map=slug)
    guest.browser.post(f"/invite/{game['invite_key']}/")
    ann.act(game, "resign")
    assert guest.act(game, "rematch").body["status"] == "waiting"


def test_a_form_that_is_sent_again_is_the_same_guests(drag, ann):
    link = f"/invite/{ann.create(ann, {'open': True, 'link': True})['invite_key']}/"
    for _ in range(2):  # The first answer, with its cookies, never arrives.
        browser = Client()
        browser.cookies["csrftoken"] = "c" * 32
        browser.post(link, {"idempotency_key": "k" * 20})
    name = browser.get("/api/v1/me").json()["name"]
    assert [each.username for each in User.objects.filter(guest=True)] == [name]
    assert Game.objects.get().seats.filter(user__username=name).exists()


def test_a_guest_invites_few_strangers(guest, ann, settings):
    settings.RATE_LIMITS = True
    order = {"map": "drag", "seats": [{"user": guest.name}, {"user": "ann"}]}
    assert [guest.post("/games", order).status for _ in range(6)] == [201] * 5 + [429]


def test_where_there_are_no_guests_quick_pairing_outlasts_signing_up(drag, settings, client):
    settings.GUESTS = False
    entrance = client.post("/quick/", {"kind": "racetrack", "clock": "brisk"}).url
    form = {"username": "dee", "password1": PASSWORD, "password2": PASSWORD}
    client.post(entrance, form, follow=True)
    assert Game.objects.get(quick=True, clock="brisk").creator.username == "dee"


def test_a_visit_is_noted_before_a_keyed_request_takes_any_lock(guest, later):
    later(hours=1)
    with CaptureQueriesContext(connection) as queries:
        guest.post("/games/quick", {"kind": "racetrack"}, key="k")
    writes = [each["sql"] for each in queries if not each["sql"].startswith("SELECT")]
    assert writes[0].startswith('UPDATE "accounts_user" SET "last_login"')
