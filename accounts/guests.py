"""Guests: accounts that need no form, and last while they are used."""

import re
from contextlib import suppress
from datetime import timedelta
from secrets import randbelow

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits
from accounts.models import GuestAccount, User
from phrases import phrase
from web.refusals import Forbidden

IDLE_FOR = timedelta(days=30)
NOTED_EVERY = timedelta(minutes=10)
GUEST_NAME = re.compile(r"guest-\d+")
"""Matches the `name_key` of a guest's name, which nobody can sign up with."""


def create_guest(request: HttpRequest, made_by: str = "") -> User:
    if not settings.GUESTS:
        raise Forbidden("no_guests", phrase("This site takes no guests. Sign in first."))
    limits.GUESTS.spend_from(request)
    limits.GUESTS_A_DAY.spend_from(request)
    while True:
        now = timezone.now()
        guest = User(username=f"Guest-{randbelow(10**6):06}", guest=True, last_login=now)
        guest.set_unusable_password()
        with suppress(IntegrityError), transaction.atomic():
            guest.save()
            GuestAccount.objects.create(user=guest, made_by=made_by, due_at=now + IDLE_FOR)
            return guest


def note_visit(user: User | None) -> None:
    """Moves a guest's `last_login` on, which is what their idle days are counted from.

    The first call of a request must be outside any transaction, as it locks their account.
    """
    now = timezone.now()
    if user and user.guest and now - (user.last_login or user.date_joined) > NOTED_EVERY:
        User.objects.filter(pk=user.pk).update(last_login=now)
