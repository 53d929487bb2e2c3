"""The games that wait on a player, for a move or for an answer to an invitation."""

from collections.abc import Collection

from django.db.models import F, Q

from accounts.models import Visitor
from database import rows
from games.models import Seat

WAITING = """
    SELECT game_id FROM games_seat
    WHERE user_id IN (%s) AND ended_at IS NULL AND (to_move OR status = %s)
"""


def waiting_on(visitor: Visitor) -> list[str]:
    """The games' ids: by deadline, and then those without one, the longest waiting first."""
    if not visitor.is_authenticated:
        return []
    seats = visitor.seats.filter(Q(to_move=True) | Q(status=Seat.Status.INVITED), ended_at=None)
    deadline = (F("running_since") + F("bank")).asc(nulls_last=True)
    return list(
        dict.fromkeys(seats.order_by(deadline, "game__changed_at").values_list("game", flat=True))
    )


def waiting_unordered(visitor: Visitor) -> set[str]:
    """The same games as `waiting_on`, in plain SQL, as it is asked for each player at each move."""
    if not visitor.is_authenticated:
        return set()
    return rows.among(WAITING, {visitor.pk}, Seat.Status.INVITED.value)


def next_game(visitor: Visitor, shown: str, skipped: Collection[str] = ()) -> str | None:
    """The most urgent of the others that is not skipped. If all are, the one after this one."""
    waiting = waiting_on(visitor)
    after = waiting.index(shown) + 1 if shown in waiting else 0
    fresh = [id for id in waiting if id not in skipped]
    return next((id for id in (*fresh, *waiting[after:], *waiting) if id != shown), None)
