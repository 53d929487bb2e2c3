"""Adding, testing and removing webhooks."""

from base64 import b64encode
from secrets import token_bytes, token_hex

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts import limits
from accounts.models import User
from accounts.requirements import lock_accounts, require_may_take_part, require_signed_up
from database import locks
from notifications.actions import lock_mailboxes
from notifications.models import Webhook
from notifications.webhooks.addresses import check_new_address
from notifications.webhooks.queueing import queue
from phrases import commas, phrase, to_json
from web.refusals import Conflict, NotFound, Refusal

MOST_WEBHOOKS = 10
"""Of one player, for their notices or for one feed."""
TEST = "test"


def add_webhook(user: User, url: str, format: str, topic: str = "") -> tuple[Webhook, str]:
    """Returns the webhook and its secret. The caller decides who may have a feed's topic."""
    require_signed_up(user)
    require_may_take_part(user)
    if format not in Webhook.Format.values:
        choices = commas(Webhook.Format.values)
        message = phrase("format: this should be one of {choices}.", choices=choices)
        raise Refusal("unknown_format", message)
    limits.WEBHOOKS.spend(user)
    address = check_new_address(url)
    secret = f"whsec_{b64encode(token_bytes(32)).decode()}"
    with transaction.atomic():
        lock_accounts(user)
        # A signed one may be added again: that is how its secret is changed without a gap.
        same = user.webhooks.filter(topic=topic, url=address.url, format=format)
        if format != Webhook.Format.STANDARD and same.exists():
            raise Conflict("same_webhook", phrase("You have added that address already."))
        if user.webhooks.filter(topic=topic).count() >= MOST_WEBHOOKS:
            message = phrase("You can have {most} webhooks. Remove one first.", most=MOST_WEBHOOKS)
            raise Refusal("too_many_webhooks", message)
        webhook = user.webhooks.create(url=address.url, format=format, topic=topic, secret=secret)
    return webhook, secret


@transaction.atomic
def send_test(user: User, webhook_id: int) -> None:
    """Queues a test message, and switches the webhook on again if it was off."""
    require_signed_up(user)
    require_may_take_part(user)
    webhook = _own(user, webhook_id)
    limits.WEBHOOK_TESTS.spend(user)
    if webhook.off_since:
        user.webhooks.filter(pk=webhook.pk).update(off_since=None, **Webhook.HEALTHY)
    wording, url = to_json(phrase("This is a test of your webhook.")), reverse("webhooks")
    queue([webhook], kind=TEST, topic=TEST, key=token_hex(8), wording=wording, url=url)


@transaction.atomic
def remove_webhook(user: User, webhook_id: int) -> None:
    _own(user, webhook_id).delete()


@transaction.atomic
def remove_topic(topic: str, user: User | None = None) -> None:
    """Removes a feed's webhooks, or only one player's, with whatever they have yet to send."""
    if not topic:
        raise ValueError("A feed needs a topic. A blank one means each player's own notices.")
    locks.share_site()
    webhooks = user.webhooks.all() if user else Webhook.objects.all()
    for webhook in _locked(webhooks.filter(topic=topic)):
        webhook.delete()


def erase_webhooks(user: User) -> None:
    """Hold the site's lock alone."""
    user.webhooks.all().delete()


def _own(user: User, webhook_id: int) -> Webhook:
    """Locks the mailbox and the webhook, since whoever queues a delivery holds one of them."""
    lock_mailboxes([user.pk])
    if not (found := _locked(user.webhooks.filter(pk=webhook_id))):
        raise NotFound("unknown_webhook", phrase("You have no such webhook."))
    return found[0]


def _locked(webhooks: QuerySet[Webhook]) -> list[Webhook]:
    return list(webhooks.select_for_update(no_key=True))
