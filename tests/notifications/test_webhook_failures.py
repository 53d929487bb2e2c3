"""Trying again, pausing, and switching a dead address off."""

import pytest
from standardwebhooks import Webhook as Verifier

from notifications.models import Delivery
from notifications.webhooks import calling
from notifications.webhooks.sending import RETRY_SECONDS

pytestmark = pytest.mark.usefixtures("later")


def listed(player):
    return player.get("/webhooks").body["items"][0]


def send_test(player):
    assert player.post(f"/webhooks/{listed(player)['id']}/test").status == 200


@pytest.fixture
def fail_for_good(receiver, later):
    def fail_for_good():
        receiver.received()
        for seconds in RETRY_SECONDS:
            later(seconds=seconds), receiver.received()

    return fail_for_good


def test_a_failure_is_retried_within_seconds_with_the_same_id(ann, receiver, later):
    secret, receiver.status = receiver.add(ann)["secret"], 500
    send_test(ann)
    assert len(receiver.received()) == 1
    assert "the error 500. Next try" in ann.page("/settings/webhooks/")
    receiver.status = 200
    later(seconds=5)
    first, second = receiver.received()
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert int(second.headers["webhook-timestamp"]) == int(first.headers["webhook-timestamp"]) + 5
    Verifier(secret).verify(second.body, dict(second.headers))
    [delivery] = listed(ann)["deliveries"]
    assert (delivery["fate"], delivery["tries"], delivery["fault"]) == ("sent", 2, "")


@pytest.mark.parametrize(("taken", "fate"), [(True, "stale"), (False, "sent")])
def test_a_late_turn_is_sent_only_if_it_still_holds(ann, bob, race, receiver, later, taken, fate):
    receiver.add(bob)
    ann.drive(race), bob.post("/notices/seen")
    if taken:
        bob.drive(race)
    later(minutes=2)
    assert len(receiver.received()) == (not taken)
    assert listed(bob)["deliveries"][0]["fate"] == fate


def test_retry_after_holds_back_all_of_a_webhooks_messages(ann, receiver, later):
    receiver.add(ann)
    receiver.status, receiver.headers = 429, {"Retry-After": "40"}
    send_test(ann), send_test(ann), receiver.received()
    receiver.status = 200
    later(seconds=39)
    assert len(receiver.received()) == 1
    later(seconds=1)
    assert len(receiver.received()) == 3


@pytest.mark.parametrize(
    ("format", "status", "off"),
    [
        ("standard", 410, True),
        ("discord", 404, True),
        ("slack", 404, True),
        ("standard", 404, False),
    ],
)
def test_a_deleted_address_is_switched_off_at_once(ann, receiver, format, status, off):
    receiver.add(ann, format)
    receiver.status = status
    send_test(ann), send_test(ann)
    assert len(receiver.received()) == (1 if off else 2)
    assert ann.notices() == ["webhook_off"] * off
    fates = {each["fate"] for each in listed(ann)["deliveries"]}
    assert fates == ({"failed", "switched_off"} if off else {"waiting"})


def test_a_day_of_failures_switches_it_off_until_a_test(ann, bob, receiver, fail_for_good):
    receiver.add(ann)
    receiver.status = 503
    send_test(ann), fail_for_good()
    assert ann.notices("text") == [
        "One of your webhooks was switched off. It has failed for over a day. "
        "The address answered with the error 503."
    ]
    assert "Switch on and test" in ann.page("/settings/webhooks/")
    bob.create(ann, bob)
    assert receiver.kinds() == ["test"] * 10
    send_test(ann)
    assert (len(receiver.received()), listed(ann)["off_since"]) == (11, None)


def test_a_burst_of_failures_that_ends_switches_nothing_off(ann, receiver, later):
    receiver.add(ann)
    receiver.status = 503
    for _ in range(12):
        send_test(ann), receiver.received()
    receiver.status = 200
    later(seconds=5), receiver.received(), later(days=2)
    receiver.status = 503
    send_test(ann)
    assert (len(receiver.received()), listed(ann)["off_since"]) == (25, None)


def test_an_address_that_is_only_busy_stays_on(ann, receiver, fail_for_good):
    receiver.add(ann)
    receiver.status = 429
    send_test(ann), fail_for_good()
    assert (listed(ann)["deliveries"][0]["fate"], listed(ann)["off_since"]) == ("failed", None)


def test_an_answer_that_never_ends_is_cut_off(ann, receiver, monkeypatch):
    monkeypatch.setattr(calling, "ANSWER_SECONDS", 0.2)
    receiver.add(ann)
    receiver.trickles = True
    send_test(ann), receiver.received()
    assert listed(ann)["deliveries"][0]["fault"] == "The address did not answer."


def test_a_record_is_deleted_after_two_weeks(ann, receiver, later):
    receiver.add(ann)
    send_test(ann), receiver.received()
    later(days=13), receiver.received()
    assert Delivery.objects.exists()
    later(days=1)
    assert (len(receiver.received()), Delivery.objects.exists()) == (1, False)
