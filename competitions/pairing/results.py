"""What every format is given, and gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Table = tuple[int, ...]
"""Players in the order of their seats."""


@dataclass(frozen=True)
class Pairing:
    players: Table
    bye: bool = False
    slot: int = 0
    """In a knockout, its place in the bracket, from the top."""


@dataclass(frozen=True)
class Result:
    """A pairing of some round, and how it went."""

    round: int
    players: Table
    places: tuple[int | None, ...] | None = None
    """By seat, once it is over. None for a seat that scores nothing."""
    bye: bool = False
    slot: int = 0

    @property
    def is_over(self) -> bool:
        return self.bye or self.places is not None

    def points(self) -> dict[int, float]:
        """1 for a win or a bye, and a half for a tie."""
        if self.bye:
            return {self.players[0]: 1}
        places = self.places or (None,) * len(self.players)
        share = 1 if places.count(1) == 1 else 0.5
        return {
            each: share * (place == 1) for each, place in zip(self.players, places, strict=True)
        }

    @property
    def winner(self) -> int | None:
        return next((player for player, points in self.points().items() if points == 1), None)


@dataclass(frozen=True)
class Field:
    """All that is known of a competition."""

    players: Sequence[int]
    """By seed, the best first."""
    withdrawn: frozenset[int] = frozenset()
    results: Sequence[Result] = field(default_factory=tuple)

    @property
    def active(self) -> list[int]:
        return [player for player in self.players if player not in self.withdrawn]

    @property
    def round(self) -> int:
        """The last that has begun, from 1."""
        return max((result.round for result in self.results), default=0)

    def totals(
        self, score: Callable[[Result], Mapping[int, float]] = Result.points
    ) -> dict[int, float]:
        totals = dict.fromkeys(self.players, 0.0)
        for result in self.results:
            for player, points in score(result).items():
                totals[player] += points
        return totals

    def meetings(self) -> Iterable[tuple[int, int, Result]]:
        """Each game for two, once from either side: a player, their opponent, and the result."""
        for result in self.results:
            if len(result.players) == 2:
                first, second = result.players
                yield from ((first, second, result), (second, first, result))


@dataclass(frozen=True)
class Standing:
    player: int
    points: float
    place: int
    tie_break: float | None = None


def ranked(
    points: Mapping[int, float],
    tie_breaks: Mapping[int, float] | None = None,
    by: Mapping[int, float] | None = None,
) -> list[Standing]:
    """By points, or `by` something else, and then by tie-break. Equal players share a place."""

    def merit(player: int) -> tuple[float, float]:
        return (by or points)[player], tie_breaks[player] if tie_breaks else 0

    first_places: dict[tuple[float, float], int] = {}
    return [
        Standing(
            player,
            points[player],
            first_places.setdefault(merit(player), place),
            tie_breaks[player] if tie_breaks else None,
        )
        for place, player in enumerate(sorted(points, key=merit, reverse=True), 1)
    ]
