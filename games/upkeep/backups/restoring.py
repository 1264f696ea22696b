"""Putting a backup in the place of the site's database."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from filelock import Timeout

from games.upkeep.backups import files, locks, stored
from games.upkeep.backups.files import BackupError
from games.upkeep.backups.stored import Backup, Kind

_IN_USE = "the site is running, or another program has its database open. Stop it first"


@dataclass(frozen=True)
class Restored:
    players: int
    games: int
    # Which of `files.COMPANIONS` the backup had.
    companions: list[str]
    replaced: Backup
    # Why a restore would refuse what was replaced.
    fault_in_replaced: str


def restore(source: Path) -> Restored:
    """`source` is only read. If this stops at any point, the site has its old or its new database, whole."""
    live = settings.SQLITE_PATH.resolve()
    source = source / settings.SQLITE_PATH.name if source.is_dir() else source
    if not source.is_file():
        raise BackupError(f"there is no file {source.absolute()}")
    if live.exists() and source.samefile(live):
        raise BackupError("it is the site's own database. Name a backup")
    try:
        with locks.database().write_lock(), locks.backups(), files.unfinished(live.parent) as folder:
            files.require_room(folder, files.size_of(source) + files.size_of(live))
            copy = folder / settings.SQLITE_PATH.name
            _copy_with_logs(source.resolve(), copy)
            players, games = _examine(copy)
            # Beside a file of any other name, they could be anything.
            if source.name == copy.name:
                files.copy_companions(source.parent, folder)
            replaced, fault = _keep(live)
            return Restored(players, games, _install(copy, live), replaced, fault)
    except Timeout:
        raise BackupError(_IN_USE) from None


def _copy_with_logs(database: Path, target: Path) -> None:
    for end, path in files.parts_of(database).items():
        files.copy_privately(path, Path(f"{target}{end}"))


def _examine(copy: Path) -> tuple[int, int]:
    """Counts its accounts and games, and leaves it as one file."""
    with files.connect(copy) as database:
        database.execute("PRAGMA journal_mode=DELETE")
        files.check(database)
        # SQLite would read the missing end of the last page as zeros.
        if copy.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
            raise BackupError("the file is cut short")
        if unknown := files.migrations_in(database) - MigrationLoader(None).disk_migrations.keys():
            raise BackupError(
                f"it is from a newer release, which has the migration {'.'.join(min(unknown))}. Upgrade first"
            )
        counts = "SELECT (SELECT count(*) FROM accounts_user), (SELECT count(*) FROM games_match)"
        players, games = database.execute(counts).fetchone()
    return players, games


def _keep(live: Path) -> tuple[Backup, str]:
    """Byte for byte, and before SQLite opens it, which could discard the log of a damaged database."""
    replaced = stored.new(Kind.REPLACED)
    with files.unfinished(replaced.kind.parent) as folder:
        _copy_with_logs(live, folder / settings.SQLITE_PATH.name)
        files.copy_companions(settings.DATA_DIR, folder)
        stored.add(folder, replaced)
    try:
        with files.connect(live, timeout=1) as database:
            # This finds even a server that takes no lock of ours. Closing then moves the log into the file.
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            files.check(database)
    except (BackupError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            stored.delete(replaced)
            raise BackupError(_IN_USE) from None
        return replaced, str(error)
    return replaced, ""


def _install(copy: Path, live: Path) -> list[str]:
    companions = [name for name in files.COMPANIONS if (copy.parent / name).exists()]
    for name in companions:
        # Copied once more, because the database's folder is on another disk if the database is a link.
        files.copy_privately(copy.parent / name, new := settings.DATA_DIR / f"{name}.new")
        files.publish(new, settings.DATA_DIR / name)
    files.give_to_site(copy, *(settings.DATA_DIR / name for name in (*files.COMPANIONS, "secret-key.lock")))
    # SQLite would apply the old database's log to the new one.
    for end in (*files.LOGS, "-shm"):
        Path(f"{live}{end}").unlink(missing_ok=True)
    files.publish(copy, live)
    return companions
