"""Lets a request that is about to wait give up what others need meanwhile."""

from collections.abc import Callable
from contextvars import ContextVar

from database import connections

let_others_run: ContextVar[Callable[[], object]] = ContextVar("let_others_run")
"""Set by the server's queue, for the request on this thread."""


def before_long_wait() -> None:
    """Gives back the database connection, and the request's place among those that run."""
    connections.give_back()
    if step_aside := let_others_run.get(None):
        step_aside()
