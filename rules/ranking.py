"""Turns how well each seat did into places."""

from collections.abc import Sequence


def rank(scores: Sequence[tuple[float, ...]]) -> tuple[int, ...]:
    """The lowest score is first. Equal scores share a place and skip the next."""
    return tuple(1 + sum(other < score for other in scores) for score in scores)
