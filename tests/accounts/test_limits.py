import pytest
from django.test import Client

from accounts import limits
from tests.documents import DRAG

ALONE = {"map": "drag", "seats": [{"user": "ann"}]}
WITH_BOB = {"map": "drag", "seats": [{"user": "ann"}, {"user": "bob"}]}


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        ("NEW_GAMES", "/games", ALONE),
        ("INVITATIONS", "/games", WITH_BOB),
        ("CHAT", "/games/{id}/chat", {"text": "Hi"}),
        ("PLANS", "/games/{id}/plan", {"moves": []}),
        ("REPORTS", "/reports", {"player": "bob", "reason": "Hm"}),
        ("UPLOADS", "/imports", DRAG),
        ("SAVES", "/maps", DRAG),
        ("EDITING", "/drafts/check", {"document": DRAG}),
    ],
)
def test_too_much_gets_a_429_for_that_player_and_for_a_while(
    later, ann, race, monkeypatch, limit, path, body
):
    monkeypatch.setattr(limits, limit, limits.Limit("tests", 2, minutes=10))
    *allowed, refused = (ann.post(path.format(**race), body) for _ in range(3))
    assert all(answer.status < 300 for answer in allowed)
    assert refused.body == {
        "code": "too_fast",
        "message": "That is a lot of tests. Try again in 10 minutes.",
        "retry_after": 600,
    }
    assert refused.status == 429
    assert ann.drive(race)["ply"] == 1
    later(minutes=10, seconds=1, worker=False)
    assert ann.post(path.format(**race), body).status < 300


def test_the_limits_can_be_switched_off(ann, race, settings):
    settings.RATE_LIMITS = False
    said = {ann.act(race, "chat", {"text": "Hi"}).status for _ in range(limits.CHAT.most + 1)}
    assert said == {201}


def sign_up(peer, forwarded):
    client = Client(REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    return client.post("/accounts/signup/").status_code


@pytest.mark.django_db
@pytest.mark.parametrize(("proxies", "peer"), [(0, "127.0.0.1"), (1, "192.0.2.200")])
def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(settings, proxies, peer):
    settings.PROXIES = proxies
    *_, last = (sign_up(peer, f"198.51.100.{made_up}, 192.0.2.1") for made_up in range(41))
    assert (last, sign_up(peer, "192.0.2.2"), sign_up(peer, "rubbish")) == (429, 200, 200)


@pytest.mark.django_db
def test_without_a_proxy_a_forwarded_address_is_not_believed():
    assert [sign_up("192.0.2.1", f"198.51.100.{each}") for each in range(41)][-1] == 429


@pytest.mark.django_db
def test_guessing_passwords_gets_a_429(client):
    *_, last = (client.post("/accounts/login/", {"login": "x", "password": "y"}) for _ in range(6))
    assert (last.status_code, last["Retry-After"]) == (429, "300")
