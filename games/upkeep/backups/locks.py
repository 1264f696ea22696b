"""What keeps servers, backups and a restore out of each other's way. The system frees a dead process's."""

from functools import cache

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, ReadWriteLock, Timeout


def backups() -> FileLock:
    """Held while any backup is written, deleted or restored."""
    return FileLock(settings.DATA_DIR / "backups.lock")


def database() -> ReadWriteLock:
    """Servers share it, and a restore needs it alone."""
    return ReadWriteLock(settings.DATA_DIR / "restore.lock", timeout=1, is_singleton=False)


@cache
def keep_restores_out() -> ReadWriteLock:
    """Until this process ends: the cache keeps the lock alive."""
    lock = database()
    try:
        lock.acquire_read()
    except Timeout:
        raise CommandError(f"A backup is being restored into {settings.DATA_DIR}. Wait for it.") from None
    return lock
