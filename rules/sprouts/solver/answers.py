"""Every move of a position as a player would tell it from the others, and whether it wins."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from rules.sprouts.geometry.topology import Join, Position, Region, after, corner_pairs, spot_at
from rules.sprouts.solver.notation import lands_of
from rules.sprouts.solver.search import Solver

Spots = tuple[int, ...]


class Choice(NamedTuple):
    """A move as words can give it. Several joins may be the same choice."""

    ends: Spots
    sides: tuple[Spots, ...]
    """The other live spots on each side of the line, the fewer first. There are no sides if the
    line does not split its region."""


def choices(position: Position) -> dict[Choice, list[Join]]:
    found: dict[Choice, list[Join]] = {}
    for join in _joins(position):
        found.setdefault(_choice(position, join), []).append(join)
    return found


def winning_choices(position: Position, search: Solver, most: int) -> list[Choice]:
    """The choices that win, in order. Empty if more than `most` do, or if words cannot give the
    answer: that is when a choice wins or loses by the side on which its line leaves a spot."""
    winners = []
    for choice, joins in choices(position).items():
        wins = {not search.is_won(lands_of(after(position, join))) for join in joins}
        if True in wins:
            winners.append(choice)
        if len(wins) > 1 or len(winners) > most:
            return []
    return sorted(winners)


def _joins(position: Position) -> Iterator[Join]:
    """Every line, with every set of boundaries that it can enclose."""
    for line in corner_pairs(position):
        cut, boundaries = line.start[0], range(len(position.regions[line.region]))
        free = [each for each in boundaries if each != cut] if cut == line.end[0] else []
        for enclosed in chain.from_iterable(combinations(free, n) for n in range(len(free) + 1)):
            yield replace(line, enclosed=frozenset(enclosed))


def _choice(position: Position, join: Join) -> Choice:
    ends = tuple(sorted(spot_at(position, join.region, each) for each in (join.start, join.end)))
    if join.start[0] != join.end[0]:
        return Choice(ends, ())
    others = {spot for spot, lives in enumerate(position.lives) if lives}.difference(ends)

    def others_in(region: Region) -> Spots:
        return tuple(sorted(others.intersection(chain.from_iterable(region))))

    sides = map(others_in, after(position, join).regions[join.region : join.region + 2])
    return Choice(ends, tuple(sorted(sides, key=lambda side: (len(side), side))))
