"""Which addresses are called. The resolver is a stub, and only the receiver can be reached."""

from threading import Event

import pytest

from notifications.webhooks import addresses
from notifications.webhooks.calling import post
from pencilsite.operations.environment import hosts_and_ports

NAME, PUBLIC = "hooks.example.org", "93.184.216.34"
NOT_PUBLIC = "The address is not on the public internet."


def add(player, url):
    return player.post("/webhooks", {"url": url, "format": "standard"})


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "not a web address"),
        (f"{NAME}/hook", "not a web address"),
        (f"ftp://{NAME}:21/", "not a web address"),
        (f"https://{NAME}:99999/", "not a web address"),
        (f"https://{NAME}/a\r\nb", "not a web address"),
        ("https://[", "not a web address"),
        (f"http://{NAME}/", "must begin with https"),
        (f"https://ann:pencil@{NAME}/", "a name or a password"),
        (f"https://{NAME}/{'a' * 1000}", "over 1000 characters"),
        ("https://localhost/", "not on the public"),
        ("https://printer.local/", "not on the public"),
        ("https://127.0.0.1/", "not on the public"),
        ("https://127.1/", "not on the public"),
        ("https://[::1]/", "not on the public"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_address_is_refused_with_its_cause(ann, receiver, url, cause):
    answer = add(ann, url)
    assert answer.refusal == (422, "bad_webhook_address")
    assert cause in answer.body["message"]


@pytest.mark.parametrize(
    "ip", ["127.0.0.1", "10.1.2.3", "100.64.0.1", "::ffff:127.0.0.1", "::127.0.0.1", "fec0::1"]
)
def test_a_name_that_leads_to_a_private_network_is_refused(ann, receiver, ip):
    receiver.names[NAME] = ip
    assert add(ann, f"https://{NAME}/").body["message"] == NOT_PUBLIC


def test_a_slow_resolver_is_not_waited_for(ann, receiver, monkeypatch):
    answered = Event()
    monkeypatch.setattr(addresses, "LOOKUP_SECONDS_IN_A_TRANSACTION", 0)
    monkeypatch.setattr(addresses, "resolve", lambda address: answered.wait())
    try:
        assert add(ann, f"https://{NAME}/").status == 201
    finally:
        answered.set()


def test_each_call_checks_the_name_and_dials_what_it_checked(ann, receiver, later):
    receiver.names[NAME] = PUBLIC
    id = add(ann, f"https://{NAME}:{receiver.server_port}/").body["id"]
    ann.post(f"/webhooks/{id}/test"), receiver.received()
    receiver.names[NAME] = "127.0.0.1"
    later(seconds=5), receiver.received()
    assert receiver.dialled == [(PUBLIC, receiver.server_port)]
    [delivery] = ann.get("/webhooks").body["items"][0]["deliveries"]
    assert (delivery["tries"], delivery["fault"]) == (2, NOT_PUBLIC)


def test_a_name_that_is_not_found_says_so(receiver):
    assert "not found" in post(f"https://{NAME}/", {}, b"").fault


def test_a_host_that_is_no_longer_listed_is_not_called(receiver, settings):
    settings.WEBHOOK_HOSTS = {("127.0.0.1", receiver.server_port + 1)}
    assert post(receiver.url, {}, b"").fault
    assert receiver.dialled == []


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(receiver, status):
    receiver.status, receiver.headers = status, {"Location": f"{receiver.url}/elsewhere"}
    assert "redirects" in post(receiver.url, {}, b"").fault
    assert len(receiver.dialled) == 1


def test_a_certificate_must_be_trusted_and_for_that_host(receiver, tmp_path, monkeypatch, settings):
    certificate = receiver.use_tls(tmp_path)
    assert "certificate" in post(receiver.url, {}, b"untrusted").fault
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    receiver.names[NAME] = "127.0.0.1"
    settings.WEBHOOK_HOSTS.add((NAME, receiver.server_port))
    assert "certificate" in post(f"https://{NAME}:{receiver.server_port}/", {}, b"misnamed").fault
    assert post(f"{receiver.url}/é?a=1", {}, b"taken").status == 204
    assert [(call.path, call.body) for call in receiver.calls] == [("/%C3%A9?a=1", b"taken")]


def test_the_operator_lists_hosts_with_their_ports(monkeypatch):
    monkeypatch.setenv("HOSTS", "Ntfy.lan:80, [::1]:9000")
    assert hosts_and_ports("HOSTS") == {("ntfy.lan", 80), ("::1", 9000)}
    for wrong in ("ntfy.lan", "http://ntfy.lan:80", "ntfy.lan:80/topic", "ntfy.lan:x"):
        monkeypatch.setenv("HOSTS", wrong)
        with pytest.raises(SystemExit, match="HOSTS should look like"):
            hosts_and_ports("HOSTS")
