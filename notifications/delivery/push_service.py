"""One push to one device's push service, and what the answer means (RFC 8030)."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from time import time

import requests
from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.module_loading import import_string

from notifications.delivery import vapid
from notifications.models import Device

DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
TEMPORARY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
OTHER_KEY = re.compile(r"VapidPkHashMismatch|do not correspond|public key mismatch")
"""How Apple, Google and Mozilla say that a device subscribed to another key than the site's."""
LONGEST_PAUSE_SECONDS = 24 * 3600

pauses = LocMemCache("push pauses", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
"""By device: the time until which its service has asked this process to send it nothing."""


@dataclass(frozen=True)
class Message:
    payload: str
    lifetime: timedelta
    """How long the service keeps it for a device that is offline."""
    urgent: bool
    """It wakes a phone that is saving its battery."""
    topic: str
    """It replaces a waiting message with the same one. 32 characters of base64url."""


class PushError(Exception):
    """A push was not taken. The text never has the device's URL, which is a secret."""


class Gone(PushError):
    """The device will never take a push again."""


class Refused(PushError):
    """The same request would be refused again, but the device is not at fault."""


class Failed(PushError):
    """The push failed, but another try may work."""


class Paused(PushError):
    def __init__(self, until: datetime) -> None:
        self.until = until


def send(device: Device, message: Message) -> None:
    """Returns if the service took the message, and raises a PushError otherwise."""
    if until := pauses.get(device.pk):
        raise Paused(until)
    headers = {"Urgency": "high" if message.urgent else "normal"}
    answer = _post(device, message, headers | {"Topic": message.topic})
    if "BadWebPushTopic" in answer.text:  # Apple is reported to refuse even valid ones.
        answer = _post(device, message, headers)
    status = answer.status_code
    if 200 <= status < 300:
        return
    is_refusal = 400 <= status < 500 and status not in TEMPORARY
    if status in DEAD or (is_refusal and OTHER_KEY.search(answer.text)):
        raise Gone
    if is_refusal:
        reason = re.search(r'"reason": ?"([A-Za-z]{1,40})"', answer.text)
        raise Refused(f"{status} {reason[1]}" if reason else str(status))
    if (seconds := seconds_to_wait(answer.headers.get("Retry-After", "").strip())) > 0:
        pauses.set(device.pk, until := timezone.now() + timedelta(seconds=seconds), seconds)
        raise Paused(until)
    raise Failed(str(status))


def _post(device: Device, message: Message, headers: dict[str, str]) -> requests.Response:
    pusher = import_string("pywebpush.WebPusher")  # It brings aiohttp, and so 7 MB, with it.
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            answer: requests.Response = pusher(
                {"endpoint": device.endpoint, "keys": keys}, requests_session=session
            ).send(
                message.payload,
                headers | {"Authorization": vapid.authorization(device.endpoint)},
                ttl=max(1, int(message.lifetime.total_seconds())),
                timeout=10,
            )
        except requests.RequestException as fault:
            raise Failed(type(fault).__name__) from None
    return answer


def seconds_to_wait(retry_after: str) -> float:
    """Reads a number of seconds or a date. Anything else gives no more than zero."""
    if retry_after.isdecimal():
        return min(float(retry_after), LONGEST_PAUSE_SECONDS)
    return min((parse_http_date_safe(retry_after) or 0) - time(), LONGEST_PAUSE_SECONDS)
