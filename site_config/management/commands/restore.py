import shlex
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.upkeep.backups import files, restoring


class Command(BaseCommand):
    help = "Put a backup in the place of a stopped SQLite site, and keep what it replaces."
    # It must work however broken the site is.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup's folder, or the database in it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site is on PostgreSQL (DATABASE_URL). Stop it, make an empty database, and load your "
                "dump into that with pg_restore. To bring in a SQLite backup, restore it without "
                "DATABASE_URL, and then run import_sqlite. docs/hosting.md has the steps."
            )
        try:
            restored = restoring.restore(file)
        except files.FAILURES as error:
            raise CommandError(f"{file} was not restored: {error}.") from error
        self.stdout.write(f"Restored {file} into {settings.DATA_DIR}.")
        self.stdout.write("\n".join(self.report(restored)))

    def report(self, restored: restoring.Restored) -> Iterator[str]:
        yield f"Accounts: {restored.players:,}. Games: {restored.games:,}."
        if not settings.SECRET_KEY_IS_GENERATED:
            yield "The site uses CROWNHEAD_SECRET_KEY. If that has changed, everyone is signed out."
        elif files.SECRET_KEY not in restored.companions:
            yield (
                "The backup has no secret-key, so this folder's stays. "
                "If the site used another, set CROWNHEAD_SECRET_KEY to it, or everyone is signed out."
            )
        if restored.companions:
            yield f"Also restored: {', '.join(restored.companions)}."
        replaced = restored.replaced
        yield f"What it replaced is kept until {replaced.expires_at:%Y-%m-%d} in {replaced.folder}"
        if not replaced.database.exists():
            yield "There was no database to replace."
        elif restored.fault_in_replaced:
            yield f"That copy needs repair before it can be restored: {restored.fault_in_replaced}."
        else:
            yield f"To undo this, run: crownhead restore {shlex.quote(str(replaced.folder))}"
        yield "Now start the site. Any ban, new password or deleted account since the backup is undone."
