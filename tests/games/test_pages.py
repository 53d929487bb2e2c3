import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from tests.documents import DRAG

FORM = {
    "who-0": "me",
    "who-1": "friend",
    "name-1": " Bob ",
    "who-2": "hard",
    "marker-2": "star",
    "option-steering": "4",
    "option-finish": "all",
    "option-order": "rounds",
    "clock": "custom",
    "bank": "1.5",
    "increment": "0",
    "visibility": "unlisted",
}
SIGN_UP = {"username": "dee", "password1": "graph paper 7", "password2": "graph paper 7"}


def test_the_form_makes_the_game_that_it_shows(ann, bob):
    response = ann.browser.post("/play/drag/", FORM)
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert [seat.name for seat in game.seats.all()] == ["ann", "bob", "Hard bot"]
    assert game.options == {"steering": 4, "finish": "all", "order": "rounds"}
    assert game.clock == {"bank": 5400, "increment": 0}
    assert (game.visibility, game.seats.last().marker) == ("unlisted", "star")


@pytest.mark.parametrize(("name", "cause"), [("bobby", "Nobody here"), ("", "Type the name")])
def test_a_refused_form_keeps_what_was_entered(ann, name, cause):
    page = ann.browser.post("/play/drag/", {**FORM, "name-1": name}).text
    assert cause in page
    assert '<option value="hard" selected>' in page
    assert not Game.objects.exists()


def test_an_invite_link_survives_signing_up_even_for_a_draft(ann, client, settings):
    settings.GUESTS = False
    game = ann.create(ann, None, map=ann.post("/maps", DRAG).body["slug"])
    link = f"/invite/{Game.objects.get().invite_key}/"
    assert link in ann.page(game["url"])
    assert "You are invited" in client.get(link).text
    response = client.post(client.post(link).url, SIGN_UP, follow=True)
    assert response.redirect_chain[-1] == (game["url"], 302)
    assert [seat["name"] for seat in ann.game(game)["seats"]] == ["ann", "dee"]


def test_opening_an_invite_link_takes_no_seat(ann, bob):
    game = ann.create(ann, None)
    assert "Take a seat" in bob.page(f"/invite/{Game.objects.get().invite_key}/")
    assert ann.game(game)["status"] == "waiting"


def test_the_invite_link_has_the_sites_public_address(ann, settings):
    settings.SITE_URL = "https://games.example.org"
    assert 'value="https://games.example.org/invite/' in ann.page(ann.create(ann, None)["url"])


def test_my_games_puts_those_waiting_on_me_first(ann, bob, race):
    invitation, theirs = bob.create(bob, ann), ann.create(ann, bob)
    page = ann.page("/games/")
    assert page.index(race["id"]) < page.index(invitation["id"]) < page.index(theirs["id"])
    assert '<b class="badge">2</b>' in page


@pytest.mark.parametrize("path", ["/games/", "/lobby/"])
def test_a_list_takes_as_many_queries_for_many_games_as_for_few(ann, path):
    counts = []
    for _ in range(3):
        ann.create(ann, None), ann.create(ann), ann.act(ann.create(ann), "resign")
        with CaptureQueriesContext(connection) as queries:
            ann.page(path)
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_the_page_tells_what_happened_since_my_last_move(ann, bob, race):
    for player in (ann, bob) * 2:
        player.drive(race)
    news = ann.page(race["url"]).split('id="news"')[1].split("</div>")[0]
    assert news.index("You drove 2 right") < news.index("bob drove 2 right")
    assert "drove 1 right" not in news


def test_the_board_can_be_seen_as_it_was(ann, bob, race, client):
    opening = client.get(f"{race['url']}0.svg").text
    ann.drive(race)
    assert client.get(f"{race['url']}0.svg").text == opening
    assert client.get(f"{race['url']}1.svg").text != opening
    assert client.get(f"{race['url']}2.svg").status_code == 404


def test_a_title_stays_text(ann):
    slug = ann.post("/maps", {**DRAG, "title": "<b>Côte</b> 🏁"}).body["slug"]
    games = [ann.create(ann, map=slug), ann.create(ann, None, map=slug)]
    for path in ("/play/", f"/play/{slug}/", "/games/", *(game["url"] for game in games)):
        page = ann.page(path)
        assert "&lt;b&gt;Côte&lt;/b&gt; 🏁" in page
        assert "<b>Côte" not in page
