"""What must be ready before the site can serve."""

import contextlib
import sys
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection, connections
from filelock import FileLock, Timeout

from site_config import health, static_files

# Any number that no other program on the database uses.
_MIGRATION_LOCK = 0xC4EC_4E25
_OPEN_FILES = 65_536


def prepare() -> None:
    _require_backends()
    _allow_many_sockets()
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        migrate()
        static_files.collect()
    connections.close_all()


def migrate() -> None:
    try:
        # PostgreSQL's servers may not share a data folder, so they queue in the database.
        with _advisory_lock() if connection.vendor == "postgresql" else contextlib.nullcontext():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "CROWNHEAD_DATA_DIR"
        raise CommandError(f"{source}: the database could not be brought up to date. {error}") from error


@contextlib.contextmanager
def sole_use_of_folder(otherwise: str) -> Iterator[None]:
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise CommandError(f"Another server is already using {settings.DATA_DIR}. {otherwise}") from None
    try:
        yield
    finally:
        lock.release()


def _require_backends() -> None:
    if connection.vendor == "postgresql":
        # The pool would only say that it timed out.
        driver = connection.Database  # type: ignore[attr-defined]
        try:
            driver.connect(**connection.get_connection_params()).close()
        except driver.Error as error:
            raise CommandError(f"DATABASE_URL: PostgreSQL cannot be reached. {error}") from error
    if fault := health.redis_fault():
        raise CommandError(f"REDIS_URL: Redis cannot be reached. {fault}")


@contextlib.contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _allow_many_sockets() -> None:
    """Out of file descriptors, even the games under way could not reach SQLite."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but refuses more than 10,240.
        wanted = 10_240 if hard == resource.RLIM_INFINITY and sys.platform == "darwin" else _OPEN_FILES
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(hard, wanted)), hard)
            )
