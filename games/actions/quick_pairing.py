"""Pairs two people who want the same kind of game, on the same clock."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.requirements import require_may_take_part
from database import locks
from games.actions.create import LIVE_WAIT, create_game
from games.actions.seating import join
from games.clocks.pace import is_live
from games.models import Game
from games.orders import GameOrder, QuickOrder
from maps.finding import first_map_for_two
from web.refusals import Conflict


@transaction.atomic
def pair(user: User, order: QuickOrder) -> Game:
    """Their own waiting game; or else the longest waiting, joined; or else a new one."""
    require_may_take_part(user)
    map, clock, now = first_map_for_two(order.kind), order.to_json()["clock"], timezone.now()
    locks.hold_pairing()
    waiting = Game.objects.in_lobby(user).filter(
        quick=True, creator__bot=user.bot, kind=order.kind, clock=clock, expires_at__gt=now
    )
    if own := waiting.filter(creator=user).first():
        return Game.load(own.pk)
    for game in waiting.exclude(creator__suspended_until__gt=now).order_by("created_at"):
        with suppress(Conflict):  # It was taken or cancelled just now.
            if (joined := join(user, game)).status != Game.Status.CANCELLED:
                return joined
    seats = [{"user": user.username}, {"open": True}]
    wanted = {"map": map.slug, "seats": seats, "clock": clock, "shuffle": True}
    game = create_game(user, GameOrder.model_validate(wanted))
    expires_at = now + LIVE_WAIT if is_live(clock) else game.expires_at
    Game.objects.filter(pk=game.pk).update(quick=True, expires_at=expires_at)
    return Game.load(game.pk)
