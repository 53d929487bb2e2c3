"""Storing deliveries, in the transaction that causes them."""

import hashlib
import json
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from background.wake import wake_worker
from database import locks
from notifications.models import Delivery, Notice, Webhook
from phrases import to_json


@transaction.atomic(savepoint=False)
def broadcast(topic: str, *, kind: str, key: str, text: str, url: str) -> None:
    """Sends news to a feed's webhooks, once to each address. The same key again does nothing.

    With the kind, URL and topic of a shared notice as its kind, URL and key, it is the same news,
    and an address that has had one does not get the other. It locks the feed's webhooks, which come
    after mailboxes, so call it after any `notify`.
    """
    if not topic:
        raise ValueError("A feed needs a topic. A blank one means each player's own notices.")
    locks.share_site()
    webhooks = Webhook.objects.working().filter(topic=topic, user__is_active=True)
    held = list(webhooks.select_for_update(no_key=True, of=["self"]))
    queue(held, kind=kind, topic=topic, key=key, wording=to_json(text), url=url, news=key)


def queue_notice(notice: Notice, *, shared: bool) -> None:
    """Sends a notice to its reader's webhooks. Hold their mailbox, so that none is removed."""
    webhooks = Webhook.objects.working().filter(user=notice.user_id, topic="")
    if shared:  # A banned player's would take the address's one delivery, and not send it.
        webhooks = webhooks.filter(user__is_active=True)
    queue(
        list(webhooks),
        kind=notice.kind,
        topic=notice.topic,
        key=notice.key,
        wording=notice.wording,
        url=notice.url,
        news=notice.topic if shared else None,
    )


def queue(
    webhooks: Sequence[Webhook],
    *,
    kind: str,
    topic: str,
    key: str,
    wording: object,
    url: str,
    news: str | None = None,
) -> None:
    """Stores a delivery for each webhook. Of those with the same `news`, an address gets one."""
    if not webhooks:
        return
    now = timezone.now()
    message = {"kind": kind, "topic": topic, "key": key, "wording": wording, "url": url}
    deliveries = [Delivery(webhook=each, due_at=now, **message) for each in webhooks]
    if news is not None:
        for delivery in deliveries:
            identity = json.dumps([delivery.webhook.url, kind, url, news])
            delivery.news = hashlib.sha256(identity.encode()).hexdigest()
        # Each of these is stored only if the webhook's own was not, as its address has the news.
        shared = {"fate": Delivery.Fate.SHARED, "due_at": now + Delivery.KEPT_FOR}
        deliveries += [Delivery(webhook=each, **shared, **message) for each in webhooks]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    wake_worker()
