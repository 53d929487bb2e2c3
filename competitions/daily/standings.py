"""How people did at a challenge."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from django.db.models import QuerySet

from accounts.models import User, Visitor, is_pupil
from clubs.wall import people_for
from competitions.daily.making import today
from competitions.models import Attempt, Daily
from games.models import Event, Game
from phrases import phrase, plural, sentences


@dataclass(frozen=True)
class Placed:
    attempt: Attempt
    place: int


def score_attempts(attempts: QuerySet[Attempt]) -> None:
    """Scores those whose games have ended. Readers call it too, ahead of the worker."""
    ended = attempts.filter(moves=None, game__status=Game.Status.FINISHED)
    for attempt in ended.select_related("daily"):
        game, daily = Game.load(attempt.game_id), attempt.daily
        assert daily.rules.daily
        in_time = not attempt.counts or (game.seating[0].ended_at or daily.ends_at) < daily.ends_at
        solved = in_time and not any(seat.out for seat in game.seating)
        Attempt.objects.filter(pk=attempt.pk).update(
            moves=game.moves.filter(seat=0, retirement="").count(),
            score=daily.rules.daily.score(game.position) if solved else None,
        )


def hear(event: Event) -> None:
    """A listener for the events of games."""
    if event.kind == Event.Kind.FINISHED:
        score_attempts(Attempt.objects.filter(game=event.game_id))


def counted(daily: Daily, reader: Visitor) -> QuerySet[Attempt]:
    """The finished first tries of people who have signed up; or, for a pupil, of their class."""
    score_attempts(daily.attempts.filter(counts=True))
    people = people_for(reader) if is_pupil(reader) else User.objects.filter(pupil=False)
    listed = people.filter(is_active=True, guest=False, bot=False)
    return daily.attempts.filter(counts=True, user__in=listed, game__annulled=False).exclude(
        moves=None
    )


def standings(daily: Daily, reader: Visitor) -> list[Placed]:
    """Those who solved it, the best first. Equal scores share a place."""
    solved = counted(daily, reader).filter(score__isnull=False).select_related("user")
    places: dict[tuple[float, ...], int] = {}
    return [
        Placed(attempt, places.setdefault(tuple(attempt.score or ()), place))
        for place, attempt in enumerate(sorted(solved, key=lambda each: each.score or ()), 1)
    ]


def spread(daily: Daily, reader: Visitor) -> list[tuple[str, int]]:
    """How many got each result, the best first."""
    tries = sorted(counted(daily, reader), key=lambda each: (each.score is None, each.moves))
    return list(Counter(outcome(daily, attempt) for attempt in tries).items())


def outcome(daily: Daily, attempt: Attempt) -> str:
    if attempt.score is None:
        return phrase("Not solved")
    if not daily.par:
        return phrase("Solved")
    return plural("{count} move", "{count} moves", attempt.moves or 0)


def streak(user: User, kind: str) -> int:
    """The days running on which they solved it. Today is not missed until it is lost or over."""
    theirs = user.attempts.filter(counts=True, daily__kind=kind, game__annulled=False)
    score_attempts(theirs)
    days = set(theirs.filter(score__isnull=False).values_list("daily__date", flat=True))
    tried = theirs.filter(daily__date=today()).exclude(moves=None).exists()
    last = today() if tried else today() - timedelta(days=1)
    return next(back for back in count() if last - timedelta(days=back) not in days)


def line_to_share(daily: Daily, attempt: Attempt, link: str) -> str:
    """It gives nothing of the answer away."""
    told = phrase(
        "Daily {game}, {date}: {outcome}.",
        game=daily.rules.name,
        date=daily.date.isoformat(),
        outcome=outcome(daily, attempt),
    )
    par = phrase("Par is {par}.", par=daily.par) if daily.par else ""
    return sentences(told, par, link)
