"""What keeps servers, backups and a restore out of each other's way. The system frees a dead process's."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, ReadWriteLock, Timeout

from games.upkeep.backups import files


def backups() -> FileLock:
    """Held while any backup is written, deleted or restored."""
    return FileLock(_file("backups.lock"))


def database() -> ReadWriteLock:
    """Servers share it, and a restore needs it alone."""
    return ReadWriteLock(_file("restore.lock"), timeout=1, is_singleton=False)


@cache
def keep_restores_out() -> ReadWriteLock:
    """Until this process ends: the cache keeps the lock alive."""
    lock = database()
    try:
        lock.acquire_read()
    except Timeout:
        raise CommandError(f"A backup is being restored into {settings.DATA_DIR}. Wait for it.") from None
    return lock


def _file(name: str) -> Path:
    path = settings.DATA_DIR / name
    # Not if it exists: closing any handle on a file drops this process's SQLite lock on it.
    if not path.exists():
        path.touch(mode=0o600)
        files.give_to_site(path)
    return path
