"""Marking an account as a program."""

from django.db import transaction

from accounts.models import User
from accounts.requirements import lock_accounts, require_signed_up
from phrases import phrase
from web.refusals import Conflict


@transaction.atomic
def mark_as_program(user: User) -> None:
    """Only before any game that counts, so that no rating or prize mixes the two."""
    require_signed_up(user)
    lock_accounts(user)
    counted = user.seats.filter(game__rated=True).exists()
    # Competitions are a package above, and are asked only through the relation's name.
    if not user.bot and (counted or User.objects.filter(pk=user.pk, entries__isnull=False)):
        message = phrase("This account has played as a person. Make a new one for your program.")
        raise Conflict("has_played", message)
    user.bot = True
    user.save(update_fields=["bot"])
