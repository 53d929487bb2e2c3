"""A player's results and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.refusals import NotFound
from games.models import Game, Rating, Seat
from rules.interface import AnyRules
from rules.registry import GAMES
from sheets.scene import Label, Mark, Path, Scene, Style

GRAPHED = 100

LINE = Style("rating", stroke="seat", width=2.5)
LEVEL = Style("level", stroke="grid", width=1)
DOT = Style("latest", fill="seat")
NUMBER = Style("number", fill="pencil")


@dataclass(frozen=True)
class Standing:
    """At one kind of game."""

    rules: AnyRules
    played: int
    won: int
    history: list[int]
    """The rating before the last games, and after each. Empty if none was rated."""


def player_named(name: str) -> User:
    if not (user := User.objects.named(name).filter(is_active=True).first()):
        raise NotFound("unknown_user", "Nobody here has that name.")
    return user


def leaders(kind: str) -> QuerySet[Rating]:
    if kind not in GAMES:
        raise NotFound("unknown_kind", f"The games are {', '.join(GAMES)}.")
    return Rating.objects.filter(kind=kind, user__is_active=True).select_related("user")


def standings(user: User) -> list[Standing]:
    """Results count where there was somebody else to beat, a bot included."""
    rivals = Seat.objects.filter(game=OuterRef("game")).exclude(user=user)
    results = (
        user.seats.filter(Exists(rivals), game__status=Game.Status.FINISHED)
        .values_list("game__kind")
        .annotate(
            played=Count("game", distinct=True), won=Count("game", distinct=True, filter=Q(place=1))
        )
        .order_by("-played")
    )
    return [
        Standing(GAMES[kind], played, won, _history(user, kind)) for kind, played, won in results
    ]


def graph(history: Sequence[int]) -> Scene:
    low, high = min(history) // 100 * 100, max(history) // 100 * 100 + 100

    def height(points: int) -> float:
        return 130 - 120 * (points - low) / (high - low)

    line = [
        (50 + 300 * step / (len(history) - 1), height(each)) for step, each in enumerate(history)
    ]
    levels = (low, (low + high) // 2, high)
    return Scene(
        (360, 140),
        [
            Path(LEVEL, [[(44, height(each)), (360, height(each))] for each in levels]),
            *(Label(NUMBER, str(each), (20, height(each)), 15) for each in levels),
            Path(LINE, [line], seat=0),
            Mark(DOT, "circle", line[-1], 4, seat=0),
        ],
    )


def _history(user: User, kind: str) -> list[int]:
    changes = list(user.rating_changes.filter(game__kind=kind).reverse()[:GRAPHED])[::-1]
    return [each.before for each in changes[:1]] + [each.after for each in changes]
