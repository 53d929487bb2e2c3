"""Locks that belong to no row, and last until the transaction ends.

They keep PostgreSQL free of deadlocks; docs/architecture.md gives their order. SQLite has one
writer at a time, so there they do nothing.
"""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Model

SITE, PAIRING = 0, -1
"""The keys of those two locks. Every other key is the id of a user."""


def share_site() -> None:
    """Takes the site's lock, shared. Call it first in a transaction that locks several rows."""
    take(())


def hold_site() -> None:
    """Takes the site's lock alone. Call it first in a transaction that can touch anybody's rows.

    Never call it after `share_site`: two transactions that did would wait for each other.
    """
    _run(f"SELECT pg_advisory_xact_lock({SITE})")


def hold_pairing() -> None:
    """Shares the site, and takes the lock that lets one quick pairing run at a time."""
    take([PAIRING])


def take(user_ids: Iterable[int]) -> None:
    """Shares the site, and then takes these users' locks in the order of their ids."""
    _run(f"SELECT {taking(user_ids)}")


def taking(user_ids: Iterable[int] = ()) -> str:
    """`take` as a true condition, which saves a move a query.

    PostgreSQL works out such a subquery once, before the statement reads or locks any row.
    """
    if connection.vendor != "postgresql":
        return "TRUE"
    locks = [f"pg_advisory_xact_lock_shared({SITE})"]
    locks += [f"pg_advisory_xact_lock({each:d})" for each in sorted(set(user_ids))]
    return f"(SELECT concat({', '.join(locks)})) IS NOT NULL"


def hold_table(model: type[Model]) -> None:
    """Keeps other transactions from locking, changing or adding rows. They can still read."""
    _run(f"LOCK TABLE {model._meta.db_table} IN EXCLUSIVE MODE")


def _run(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)
