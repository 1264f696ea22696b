"""Making a backup: when the owner asks, once a day, and before a migration."""

import logging
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from filelock import Timeout

from games.upkeep.backups import files, locks, stored
from games.upkeep.backups.overview import FAILURE_KEY, Failure
from games.upkeep.backups.stored import Backup, Kind

logger = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
_STARTED_AT = timezone.now()


def uses_data_folder() -> bool:
    """Whether the database is the data folder's. PostgreSQL's is not, nor is a test run's."""
    return bool(connection.settings_dict["NAME"] == settings.SQLITE_PATH)


def on_request(folder: Path | None) -> Path:
    with locks.backups():
        if folder is None:
            return _make(Kind.MANUAL).folder
        if folder.exists() and (folder.is_file() or {*folder.iterdir()} - {folder / files.UNFINISHED}):
            raise files.BackupError(
                f"{folder} already exists, and a backup never overwrites. Name a new folder"
            )
        # The folder may be a mount point, so its files are renamed one by one, and the database last.
        with files.unfinished(folder) as copy:
            files.copy_site(copy)
            for path in sorted(copy.iterdir(), key=lambda path: path.name == settings.SQLITE_PATH.name):
                files.publish(path, folder / path.name)
        return folder


def before_migration() -> Backup | None:
    """None for a new site. It deletes nothing but the copy made by the last attempt at the same migration."""
    with locks.backups():
        with files.connect(settings.SQLITE_PATH) as live:
            if not files.is_crownheads(live):
                return None
        earlier = stored.good(Kind.MIGRATION)[:2]
        backup = _make(Kind.MIGRATION)
        # However often a migration fails, the copies from before the first and the latest attempt remain.
        with suppress(*files.FAILURES):
            if len(earlier) == 2 and all(_migrations(one) == _migrations(backup) for one in earlier):
                stored.delete(earlier[0])
        return backup


def keep_up() -> None:
    """Makes the daily backup if it is due, and deletes those that are too old or too many."""
    failure = cache.get(FAILURE_KEY)
    if failure and failure.at > max(_STARTED_AT, timezone.now() - RETRY_AFTER):
        return
    try:
        with locks.backups().acquire(blocking=False):
            try:
                if uses_data_folder() and all(one.age >= INTERVAL for one in stored.good(Kind.DAILY)):
                    _make(Kind.DAILY)
            finally:
                _delete_unwanted()
    except Timeout:
        return  # Another server, or the owner, is at it.
    except files.FAILURES as error:
        logger.error("The daily backup failed, and will be tried again in an hour: %s", error)
        cache.set(FAILURE_KEY, Failure(timezone.now(), str(error)), timeout=None)
    else:
        cache.delete(FAILURE_KEY)


def _make(kind: Kind) -> Backup:
    backup = stored.new(kind)
    with files.unfinished(kind.parent) as copy:
        files.copy_site(copy)
        stored.add(copy, backup)
    return backup


def _migrations(backup: Backup) -> set[tuple[str, str]]:
    with files.connect(backup.database) as database:
        return files.migrations_in(database)


def _delete_unwanted() -> None:
    for parent in (settings.SQLITE_PATH.resolve().parent, Kind.MANUAL.parent, Kind.DAILY.parent):
        shutil.rmtree(parent / files.UNFINISHED, ignore_errors=True)
    for backup in stored.unwanted():
        if backup.kind is Kind.REPLACED:
            logger.warning(
                "Deleting %s, which a restore replaced %d days ago", backup.folder, backup.age.days
            )
        stored.delete(backup)
