from io import StringIO

from django.core.management import call_command

from accounts.models import User
from moderation.actions import review
from tests.documents import DRAG
from tests.players import Player


def test_the_export_has_ones_own_data_and_nobody_elses(ann, bob, race):
    ann.give_address(), bob.give_address()
    ann.act(ann.drive(race), "chat", {"text": "Mine"})
    bob.act(race, "chat", {"text": "x" * 120 + "Theirs"})
    ann.post("/maps", DRAG)
    data = ann.get("/export").body
    assert data["addresses"] == [{"email": "ann@example.org", "verified": True}]
    assert [len(data["games"][0]["moves"]), data["chat"][0]["text"]] == [1, "Mine"]
    assert data["maps"][0]["document"]["title"] == "Drag"
    assert not any(secret in str(data) for secret in ("Theirs", "bob@", ann.token, "digest'"))


def test_deleting_needs_the_password(ann):
    ann.user.set_password("graph paper")
    ann.user.save()
    ann.browser.force_login(ann.user)
    assert "not your password" in ann.browser.post("/settings/data/", {"password": "ann"}).text
    ann.browser.post("/settings/data/", {"password": "graph paper"})
    assert User.objects.get(pk=ann.user.pk).closed


def test_a_deleted_account_leaves_no_trace_but_its_opponents_games(bob, cat, mod, submit):
    zed = Player("Zebedee")
    zed.give_address()
    review(mod.user, revision := submit(zed, credit="Zebedee Q"), publish=True, reason="")
    zed.post("/maps", {**DRAG, "title": "Zebedee's secret"})
    review(mod.user, street := submit(zed, title="Zebedee Street"), publish=True, reason="")
    bob.act(zed.create(bob, zed, map=street.map.slug), "join")
    zed.post(f"/maps/{street.map.slug}/listing", {"listed": False})
    zed.act(declined := bob.create(bob, zed), "leave")
    bob.act(declined, "seats/1", {"open": True})
    zed.post("/maps/drag/like", {"liked": True})
    zed.post("/players/cat/block")
    bob.act(game := zed.create(zed, bob, map=revision.map.slug), "join")
    zed.act(bob.drive(zed.drive(game)), "chat", {"text": "I live at Zebedee Hall"})
    invitation = zed.create(zed, bob)

    zed.browser.post("/settings/data/", {"password": "zebedee"})

    call_command("dumpdata", stdout=(dump := StringIO()))
    assert "zebedee" not in dump.getvalue().lower()
    assert zed.get("/games").status == 401
    seats = [(seat["name"], seat["place"]) for seat in bob.game(game)["seats"]]
    assert seats == [("Anonymous", 2), ("bob", 1)]
    assert len(bob.get(f"/games/{game['id']}/download").body["moves"]) == 3
    assert "Anonymous left the site." in bob.page(game["url"])
    assert bob.game(invitation)["status"] == "cancelled"
    assert bob.get("/maps/drag").body["likes"] == 0
    assert [row["name"] for row in bob.get("/leaderboards/racetrack").body["items"]] == ["bob"]
    assert cat.create(cat, map=revision.map.slug)["status"] == "playing"
    call_command("verifygames")
    Player("Zebedee")
