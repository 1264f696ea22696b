"""What must be ready before the site can serve."""

import contextlib
import logging
import sys
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection, connections
from filelock import FileLock, Timeout

from accounts.notifications import push_services
from site_config import health, static_files
from site_config.catalogues import compiling

logger = logging.getLogger(__name__)

# Any number that no other program on the database uses.
_MIGRATION_LOCK = 0xC4EC_4E25
_OPEN_FILES = 65_536


def prepare() -> None:
    if fault := encoding_fault():
        logger.warning(fault)  # Not fatal: most of such a site works, and it may have players.
    if fault := health.redis_fault():
        raise CommandError(f"REDIS_URL: Redis cannot be reached. {fault}")
    _allow_many_sockets()
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        migrate()
        push_services.site_key()
        static_files.collect()
        compiling.compile_changed(settings.LOCALE_PATHS[0])
    connections.close_all()


def migrate() -> None:
    try:
        # PostgreSQL's servers may not share a data folder, so they queue in the database.
        with _advisory_lock() if connection.vendor == "postgresql" else contextlib.nullcontext():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "CROWNHEAD_DATA_DIR"
        raise CommandError(f"{source}: the database could not be brought up to date. {error}") from error


def sole_use_of_folder(otherwise: str) -> contextlib.AbstractContextManager[object]:
    try:
        return FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(f"Another server is already using {settings.DATA_DIR}. {otherwise}") from None


def encoding_fault() -> str:
    """What is wrong, and how to mend it, if the database is not in UTF-8. Raises if it cannot be reached."""
    if connection.vendor != "postgresql":
        return ""
    # The pool would only say that it timed out.
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        with driver.connect(**connection.get_connection_params()) as direct:
            encoding = direct.info.parameter_status("server_encoding")
    except driver.Error as error:
        raise CommandError(f"DATABASE_URL: PostgreSQL cannot be reached. {error}") from error
    if encoding == "UTF8":
        return ""
    return (
        f"DATABASE_URL: the database's encoding is {encoding}, not UTF8, so some names cannot be saved. "
        "Make one with: createdb --encoding UTF8 --locale C.UTF-8 --template template0. "
        "docs/hosting.md says how to move a site into it."
    )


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
        allowed = wanted if hard < 0 else min(hard, wanted)
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
