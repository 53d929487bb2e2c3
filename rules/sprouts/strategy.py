"""Which move a bot picks, and what a review can say of a game, from the topology alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from rules.interface import Level
from rules.sprouts.topology import Join, Position, after, corner_pairs, opening

HORIZON = {"easy": 3, "medium": 5, "hard": 6}


def choose(position: Position, level: Level, rng: Random, should_stop: Callable[[], bool]) -> Join:
    joins = list(corner_pairs(position))
    rng.shuffle(joins)
    for join in joins:
        if _is_won(after(position, join), HORIZON[level], should_stop) is False:
            return join
    return joins[0]


def thrown_wins(positions: Sequence[Position], should_stop: Callable[[], bool]) -> list[int]:
    won = [_is_won(position, HORIZON["hard"], should_stop) for position in positions]
    return [index for index in range(len(won) - 1) if won[index] and won[index + 1]]


def first_player_wins(spots: int, should_stop: Callable[[], bool]) -> bool | None:
    return _is_won(opening(spots), HORIZON["hard"], should_stop)


def _is_won(position: Position, horizon: int, should_stop: Callable[[], bool]) -> bool | None:
    if sum(position.lives) > horizon or should_stop():
        return None
    for join in _joins(position):
        won = _is_won(after(position, join), horizon, should_stop)
        if not won:
            return None if won is None else True
    return False


def _joins(position: Position) -> Iterator[Join]:
    for join in corner_pairs(position):
        others = [
            number
            for number in range(len(position.regions[join.region]))
            if number != join.start[0] == join.end[0]
        ]
        for size in range(len(others) + 1):
            for enclosed in combinations(others, size):
                yield replace(join, enclosed=frozenset(enclosed))
