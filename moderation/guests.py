"""The end of a guest's account: it is handed over to a real one, or goes after a month idle."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.guests import IDLE_FOR
from accounts.models import Block, Follow, GuestAccount, User
from background.jobs import Job
from database import locks
from games.actions.handing_over import hand_over_games
from games.models import Game
from maps.erase_author import rename_author
from moderation.account_deletion import erase
from notifications.actions import schedule_mail

LOOK_AGAIN_AFTER = timedelta(days=1)


@transaction.atomic
def hand_over(guest: User, user: User) -> None:
    """Gives an account all that a guest has, and closes the guest's. A repeat does nothing."""
    locks.hold_site()
    waiting = GuestAccount.objects.filter(user=guest.pk, became=None, user__is_active=True)
    if not waiting.update(became=user, due_at=None):
        return
    guest = User.objects.get(pk=guest.pk)
    own_topics = user.notices.values("topic")
    guest.notices.exclude(topic__in=own_topics).update(user=user)
    hand_over_games(guest, user)
    if guest.maps.update(author=user):
        rename_author(user, guest.username)
    guest.reports.exclude(case__in=user.reports.values("case")).update(reporter=user)
    _copy_ties(guest, user)
    schedule_mail(user.pk)
    erase(guest)


def _copy_ties(guest: User, user: User) -> None:
    """A block goes both ways, so that signing up is no way round one."""
    others = User.objects.exclude(pk=user.pk)
    blocks = [
        *(Block(user=user, blocked=each) for each in others.filter(blocked_by__user=guest)),
        *(Block(user=each, blocked=user) for each in others.filter(blocks__blocked=guest)),
    ]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
    others = others.exclude(blocks__blocked=user).exclude(blocked_by__user=user)
    follows = [Follow(user=user, followed=each) for each in others.filter(followed_by__user=guest)]
    Follow.objects.bulk_create(follows, ignore_conflicts=True)


@transaction.atomic
def _remove_if_idle(due: GuestAccount) -> None:
    locks.hold_site()
    guest, now = User.objects.get(pk=due.user_id), timezone.now()
    if guest.closed:
        return
    idle_at = (guest.last_login or guest.date_joined) + IDLE_FOR
    if idle_at <= now and not Game.objects.unfinished_of(guest).exists():
        erase(guest)
    else:
        again = idle_at if idle_at > now else now + LOOK_AGAIN_AFTER
        GuestAccount.objects.filter(pk=due.pk).update(due_at=again)


IDLE_GUESTS = Job("idle guests", GuestAccount.objects.all, _remove_if_idle)
