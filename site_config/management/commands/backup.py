from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.upkeep.backups import files, making, overview


class Command(BaseCommand):
    help = "Copy a SQLite site, even while it runs, into a new folder that can serve as a data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", nargs="?", type=Path, help="by default, a dated one in the data folder's backups/"
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                f"This site is on PostgreSQL (DATABASE_URL), so back it up with: {overview.dump_command()}"
            )
        if not settings.SQLITE_PATH.exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Is CROWNHEAD_DATA_DIR set?")
        try:
            self.stdout.write(f"Backed up to {making.on_request(folder)}")
        except files.FAILURES as error:
            raise CommandError(f"The backup failed: {error}.") from error
