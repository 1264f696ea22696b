import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone


class Command(BaseCommand):
    help = "Copy a SQLite site, even while it runs, into a new folder that can serve as a data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", nargs="?", type=Path, help="by default, a dated one in the data folder's backups/"
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL (DATABASE_URL), so back it up with pg_dump.")
        if not settings.SQLITE_PATH.exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Is CROWNHEAD_DATA_DIR set?")
        folder = folder or settings.DATA_DIR / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}"
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CommandError(f"{folder} already exists, and a backup never overwrites. Name a new folder.")
        try:
            self.copy_to(folder)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"The backup failed, and {folder} holds none: {error}") from error
        self.stdout.write(f"Backed up to {folder}")

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Under another name until it is whole, so that half a copy is never taken for a backup.
        with tempfile.TemporaryDirectory(dir=folder) as unfinished:
            copy = Path(unfinished) / settings.SQLITE_PATH.name
            copy.touch(mode=0o600)
            with (
                closing(sqlite3.connect(settings.SQLITE_PATH, timeout=60)) as live,
                closing(sqlite3.connect(copy)) as target,
            ):
                live.backup(target)
                if (verdict := target.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict)
            if (key := settings.DATA_DIR / "secret-key").exists():
                shutil.copy(key, folder)
            copy.replace(folder / copy.name)
