"""Copying and checking database files, so that half a copy is never taken for a backup."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings

# What else a site needs. Uploads are in the database, and the rest of the data folder can be made again.
SECRET_KEY = "secret-key"
COMPANIONS = (SECRET_KEY, "terms.md")
# These hold changes that a database's own file may lack.
LOGS = ("-wal", "-journal")
UNFINISHED = ".crownhead-unfinished"
# What a backup leaves free on the site's own disk. /healthz fails below half of this.
SPARE_BYTES = 100 * 1024 * 1024
_FLUSH_SECONDS = 0.02


class BackupError(Exception):
    pass


FAILURES = (BackupError, OSError, sqlite3.Error)


def connect(path: Path, *, timeout: float = 60) -> closing[sqlite3.Connection]:
    """Never creates the file."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", timeout, uri=True))


def is_crownheads(database: sqlite3.Connection) -> bool:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return {"django_migrations", "accounts_user", "games_match", "games_seat"} <= tables


def migrations_in(database: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(database.execute("SELECT app, name FROM django_migrations"))


def check(database: sqlite3.Connection, pragma: str = "integrity_check") -> None:
    if not is_crownheads(database):
        raise BackupError("it is not a Crownhead database")
    if (verdict := database.execute(f"PRAGMA {pragma}(1)").fetchone()[0]) != "ok":
        raise BackupError(f"the database is damaged ({' '.join(verdict.split())})")


def copy_site(folder: Path) -> None:
    """The running site as it is at one moment, into an empty folder."""
    copy = folder / settings.SQLITE_PATH.name
    copy.touch(mode=0o600)
    spare = SPARE_BYTES if folder.stat().st_dev == settings.SQLITE_PATH.stat().st_dev else 0
    require_room(folder, size_of(settings.SQLITE_PATH.resolve()) + spare)
    with connect(settings.SQLITE_PATH) as live, copy.open("rb+") as written:
        # Copying a damaged database can hide the damage, or report it as a full disk.
        check(live, "quick_check")
        flushed_at = time.monotonic()

        def flush_a_little() -> None:
            # Every move waits for the disk, and would queue behind one large flush at the end.
            nonlocal flushed_at
            if time.monotonic() - flushed_at > _FLUSH_SECONDS:
                os.fsync(written.fileno())
                flushed_at = time.monotonic()

        live.set_progress_handler(flush_a_little, 2000)
        # It blocks no writer. Unlike SQLite's backup API, it leaves out the remains of deleted rows.
        live.execute("VACUUM INTO ?", [str(copy)])
    with connect(copy) as database:
        check(database)
    copy_companions(settings.DATA_DIR, folder)


def copy_companions(source: Path, folder: Path) -> None:
    for name in COMPANIONS:
        if (source / name).is_file():
            copy_privately(source / name, folder / name)


def copy_privately(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source, target)


def parts_of(database: Path) -> dict[str, Path]:
    """Its file and its logs, by how their names end."""
    return {end: path for end in ("", *LOGS) if (path := Path(f"{database}{end}")).exists()}


def size_of(database: Path) -> int:
    size = 0
    for path in parts_of(database).values():
        with suppress(FileNotFoundError):  # SQLite deletes a log when the last connection closes.
            size += path.stat().st_size
    return size


def give_to_site(*paths: Path) -> None:
    """After a command run as root, the site could not open what that had made."""
    folder = settings.DATA_DIR.stat()
    if sys.platform != "win32" and os.geteuid() == 0 and folder.st_uid != 0:
        for path in filter(Path.exists, paths):
            os.lchown(path, folder.st_uid, folder.st_gid)


def require_room(folder: Path, needed: int) -> None:
    if needed > (free := shutil.disk_usage(folder).free):
        raise BackupError(
            f"it needs {needed / 1e6:,.0f} MB free in {folder.parent}, which has {free / 1e6:,.0f} MB"
        )


@contextmanager
def unfinished(parent: Path) -> Iterator[Path]:
    """An empty, private folder, which is then deleted unless it was renamed. Hold `locks.backups`."""
    folder = parent / UNFINISHED
    shutil.rmtree(folder, ignore_errors=True)
    for missing in [path for path in reversed(folder.parents) if not path.exists()]:
        missing.mkdir(mode=0o700)
        if missing.is_relative_to(settings.DATA_DIR):
            give_to_site(missing)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(source: Path, target: Path) -> None:
    """Renames a file or a folder in such a way that a power cut leaves the old or the new one, whole."""
    for path in [*source.glob("*"), source]:
        _flush(path)
    source.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    if path.is_dir() and sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
