"""Solves Sprouts positions, given in the notation of `docs/sprouts-solver.md`, by search alone."""

from rules.sprouts.solver.notation import read
from rules.sprouts.solver.search import Solver

__all__ = ["is_won", "nimber"]

_solver = Solver()


def nimber(position: str) -> int:
    """Raises ValueError for bad notation."""
    return _solver.nimber(read(position))


def is_won(position: str) -> bool:
    """For the player to move. Often far quicker than `nimber`. Raises ValueError likewise."""
    return _solver.is_won(read(position))
