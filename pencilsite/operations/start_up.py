"""What `serve` and `worker` do before they begin: refuse what cannot work, and migrate."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from competitions.daily.making import schedule
from maps.starters import load_starters
from pencilsite.operations.health import redis_fault
from pencilsite.operations.secret_key import check_secret_key

if TYPE_CHECKING:
    import psycopg

logger = logging.getLogger(__name__)

MIGRATION_LOCK, SERVER_LOCK = 0x70656E63, 0x70656E64
"""Any numbers would do, as long as all of the site's processes use them."""
ANOTHER_SERVER = "Another `serve` is using {}. Stop it, or set REDIS_URL."


def prepare() -> None:
    _check_scaling()
    with explaining_database_faults():
        migrate()
        check_secret_key()
        with _migration_lock():
            load_starters()
            schedule()


def migrate() -> None:
    """Migrates the database. Of processes that start together, one does it and the others wait."""
    if connection.vendor == "postgresql":
        # The pool would only say that it had waited in vain, and not why.
        _connect_directly().close()
    with _migration_lock():
        executor = MigrationExecutor(connection)
        graph, applied = executor.loader.graph, executor.loader.applied_migrations
        require_known(executor, applied, "The database")
        if plan := executor.migration_plan(graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                _keep_a_copy(str(plan[0][0]))
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def explaining_database_faults() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        reason, name = str(error).partition("\n")[0], connection.settings_dict["NAME"]
        reason += ". Is the disk full?" if "disk I/O" in reason else ""
        raise CommandError(f"Cannot use the database {name}: {reason}") from None


@contextmanager
def only_server() -> Iterator[None]:
    """Refuses a second server without Redis, whose players would not hear of this one's moves."""
    with ExitStack() as locks:
        if not settings.REDIS_URL:
            _lock_folder(locks)
            if connection.vendor == "postgresql":
                _lock_database(locks)
        yield


def require_known(
    executor: MigrationExecutor, migrations: Iterable[tuple[str, str]], of: str
) -> None:
    if newer := sorted(set(migrations) - set(executor.loader.graph.nodes)):
        raise CommandError(
            f"{of} is from a later release: it has {'.'.join(newer[0])}. Install that."
        )


def _check_scaling() -> None:
    if not settings.REDIS_URL:
        return
    if settings.SECRET_FILE and connection.vendor != "sqlite":
        raise CommandError(
            "With DATABASE_URL and REDIS_URL, give every process the same SECRET_KEY. "
            f"Until now the site has used the one in {settings.SECRET_FILE}."
        )
    if fault := redis_fault():
        raise CommandError(f"Cannot reach the Redis of REDIS_URL: {fault}")


def _lock_folder(locks: ExitStack) -> None:
    try:
        locks.enter_context(FileLock(settings.DATA_DIR / "serve.lock", timeout=5))
    except Timeout:
        raise CommandError(ANOTHER_SERVER.format(settings.DATA_DIR)) from None


def _lock_database(locks: ExitStack) -> None:
    with explaining_database_faults(), connection.wrap_database_errors:
        holder = locks.enter_context(closing(_connect_directly()))
        # By default, a machine that lost its power would hold the lock for two more hours.
        holder.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2")
        holder.execute("SET lock_timeout = '5s'")
        try:
            holder.execute("SELECT pg_advisory_lock(%s)", [SERVER_LOCK])
        except import_string("psycopg.errors.LockNotAvailable"):
            database = f"the database {connection.settings_dict['NAME']}"
            raise CommandError(ANOTHER_SERVER.format(database)) from None


def _connect_directly() -> "psycopg.Connection":
    connect = import_string("psycopg.connect")  # A site on SQLite saves its memory.
    with connection.wrap_database_errors:
        return cast(
            "psycopg.Connection", connect(**connection.get_connection_params(), autocommit=True)
        )


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _keep_a_copy(migration: str) -> None:
    copy = settings.DATA_DIR / f"before-{migration}.sqlite3"
    draft = copy.with_suffix(".part")
    try:
        with closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
    except sqlite3.Error as error:
        draft.unlink(missing_ok=True)
        raise CommandError(f"Cannot copy the database before migrating it: {error}") from None
    draft.replace(copy)
    logger.info("Migrating. The database as it was is in %s", copy)
