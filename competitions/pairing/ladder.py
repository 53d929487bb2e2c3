"""The rungs, worked out from all that has happened, so that an annulment simply drops out."""

from collections.abc import Iterable
from dataclasses import dataclass

REACH = 5
"""How many rungs up a player can challenge."""


@dataclass(frozen=True)
class Joined:
    player: int


@dataclass(frozen=True)
class Left:
    player: int


@dataclass(frozen=True)
class Won:
    challenger: int
    defender: int


def rungs(happenings: Iterable[Joined | Left | Won]) -> list[int]:
    """The players from the top."""
    ladder: list[int] = []
    for each in happenings:
        match each:
            case Joined(player):
                ladder.append(player)
            case Left(player):
                ladder.remove(player)
            case Won(challenger, defender) if challenger in ladder and defender in ladder:
                rung = min(ladder.index(challenger), ladder.index(defender))
                ladder.remove(challenger)
                ladder.insert(rung, challenger)
    return ladder
