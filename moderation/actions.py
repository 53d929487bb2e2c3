"""A moderator's decisions. Each is logged in the transaction that carries it out."""

from django.db import transaction

from accounts.models import User, is_moderator
from accounts.refusals import Forbidden, Refusal
from maps import actions as maps
from maps.models import Revision
from moderation.models import Decision


@transaction.atomic
def review(moderator: User, revision: Revision, *, publish: bool, reason: str) -> None:
    if not is_moderator(moderator):
        raise Forbidden("not_a_moderator", "Only a moderator can review maps.")
    if publish:
        maps.publish(revision)
    elif reason:
        maps.send_back(revision, reason)
    else:
        raise Refusal("no_reason", "Give the author a reason.")
    what = Decision.What.PUBLISHED if publish else Decision.What.SENT_BACK
    Decision.objects.create(moderator=moderator, what=what, revision_id=revision.pk, reason=reason)
