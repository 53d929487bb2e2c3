"""A player's results and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from accounts.refusals import NotFound
from games.models import Game, Rating
from maps.models import Revision
from rules.interface import AnyRules
from rules.registry import GAMES
from sheets.scene import Label, Mark, Path, Scene, Style

GRAPHED = 100
TRIALS_SHOWN = 10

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


def player_named(name: str, *, even_banned: bool = False) -> User:
    user = User.objects.named(name).filter(closed=False).first()
    if not (user and (user.is_active or even_banned)):
        raise NotFound("unknown_user", "Nobody here has that name.")
    return user


def leaders(kind: str) -> QuerySet[Rating]:
    if kind not in GAMES:
        raise NotFound("unknown_kind", f"The games are {', '.join(GAMES)}.")
    return Rating.objects.filter(kind=kind, games__gt=0, user__is_active=True).select_related(
        "user"
    )


def standings(user: User) -> list[Standing]:
    return [
        Standing(
            GAMES[each.kind], each.played, each.won, _history(user, each.kind) if each.games else []
        )
        for each in user.ratings.filter(played__gt=0).order_by("-played")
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
    counted = user.rating_changes.filter(game__kind=kind, game__annulled=False)
    changes = list(counted.reverse()[:GRAPHED])[::-1]
    return [each.before for each in changes[:1]] + [each.after for each in changes]


@dataclass(frozen=True)
class Trial:
    game: Game
    player: User
    par: int

    @property
    def over_par(self) -> int:
        return self.game.ply - self.par


def best_trials(revision: Revision) -> list[Trial]:
    """Each player's best public game alone on it, measured against the par for its options."""
    rules = revision.rules
    if not (rules.par and revision.analysis):
        return []
    analysis = rules.analysis_type.model_validate(revision.analysis)
    alone = Game.objects.public().filter(
        revision__map=revision.map_id,
        revision__layout=revision.layout,
        annulled=False,
        seats__place=1,
        seats__user__is_active=True,
    )
    alone = alone.exclude(seats__index=1).order_by("ply", "changed_at")
    trials = []
    for options in alone.order_by().values_list("options", flat=True).distinct():
        if par := rules.par(analysis, rules.read_options(options)):
            theirs = Window(RowNumber(), partition_by="seats__user", order_by=["ply", "changed_at"])
            games = alone.filter(options=options).annotate(nth=theirs).filter(nth=1)
            for game in games.whole().defer("state")[:TRIALS_SHOWN]:
                trials += [Trial(game, seat.user, par) for seat in game.seating if seat.user]
    best: dict[User, Trial] = {}
    for trial in sorted(trials, key=lambda trial: trial.over_par):
        best.setdefault(trial.player, trial)
    return list(best.values())[:TRIALS_SHOWN]
