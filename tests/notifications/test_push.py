"""Against a push service on loopback, which decrypts what it gets as a browser would."""

import json
import os
import re
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from notifications.models import Device
from notifications.push import public_key

KEY, SECRET = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
POINT = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {"p256dh": urlsafe_b64encode(POINT).decode(), "auth": urlsafe_b64encode(SECRET).decode()}

pytestmark = pytest.mark.usefixtures("later")


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.server.answers.get(self.path, 201)
        if status == 201:
            payload = json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=SECRET))
            self.server.pushes.append((self.path, payload))
            self.server.authorization = self.headers["Authorization"]
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.answers, server.pushes = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        settings.PUSH_SERVICES = [re.escape(server.url)]
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def subscribe(player, endpoint, keys=KEYS):
    return player.post("/devices", {"endpoint": endpoint, "expirationTime": None, "keys": keys})


def test_a_turn_is_pushed_encrypted_and_signed(ann, bob, race, service, later):
    subscribe(bob, f"{service.url}/phone")
    ann.drive(race)
    later(seconds=15)
    payload = {"text": "Your move in Racetrack on Drag.", "url": race["url"], "topic": race["id"]}
    assert service.pushes == [("/phone", payload)]
    assert Vapid.verify(service.authorization)
    assert service.authorization.endswith(f"k={public_key()}")
    assert bob.notices("push")[-1] == "sent"


def test_a_phone_does_not_ring_for_a_turn_that_is_already_taken(ann, bob, race, service, later):
    subscribe(bob, f"{service.url}/phone")
    ann.drive(race), bob.drive(race)
    later(seconds=15)
    assert service.pushes == []


def test_a_dead_device_is_dropped_and_a_failing_one_is_retried_alone(
    ann, bob, race, service, later
):
    service.answers = {"/dead": 410, "/busy": 503, "/moved": 307}
    for path in ("/dead", "/busy", "/moved", "/well"):
        subscribe(bob, service.url + path)
    ann.drive(race)
    later(seconds=15)
    assert [path for path, _ in service.pushes] == ["/well"]
    service.answers = {}
    later(minutes=1)
    assert [path for path, _ in service.pushes] == ["/well", "/busy", "/moved"]
    assert Device.objects.count() == 3


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", 200),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", 200),
        ("https://web.push.apple.com/a", 200),
        ("https://wns2-am3p.notify.windows.com/w/?token=a%2b", 200),
        ("http://fcm.googleapis.com/a", 422),
        ("https://fcm.googleapis.com.example.org/a", 422),
        ("https://fcm.googleapis.com@example.org/a", 422),
        ("https://example.org/.push.apple.com/a", 422),
        ("https://localhost/a", 422),
        pytest.param("https://" + "a" * 200 + ".push.apple.com/" + "x" * 900, 422, id="too long"),
    ],
)
def test_a_device_may_point_only_at_a_browsers_push_service(bob, endpoint, status):
    """Nothing is sent here."""
    assert subscribe(bob, endpoint).status == status


def test_broken_keys_are_refused(bob, service):
    for broken in ({"p256dh": "A" * 87}, {"auth": "é"}, {"auth": "AAAA"}):
        assert subscribe(bob, f"{service.url}/a", {**KEYS, **broken}).refusal == (
            422,
            "bad_push_keys",
        )


def test_a_shared_browser_rings_for_whoever_set_it_up_last(ann, bob, service):
    subscribe(ann, f"{service.url}/a"), subscribe(bob, f"{service.url}/a")
    assert ann.post("/devices/remove", {"endpoint": f"{service.url}/a"}).body == {"devices": 0}
    assert Device.objects.get().user == bob.user


def test_signing_out_stops_a_browsers_pushes(bob, service):
    subscription = {"endpoint": f"{service.url}/a", "keys": KEYS}
    assert bob.browser.post("/api/v1/devices", subscription, "application/json").status_code == 200
    bob.browser.post("/accounts/logout/")
    assert not Device.objects.exists()
