from typing import Any

from django.apps import apps
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db.models.signals import pre_migrate

from games.upkeep.backups import files, locks, making


class Command(DjangoMigrate):
    help = "Back up a SQLite site, if there is a migration to apply, and bring the database up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Migrate without making a backup first.")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        if making.uses_data_folder():
            locks.keep_restores_out()
            if not no_backup:
                # Django sends it once for each app, when it has a plan and has changed nothing.
                pre_migrate.connect(self.back_up, sender=apps.get_app_config("games"))
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self.back_up, sender=apps.get_app_config("games"))

    def back_up(self, plan: list[Any], **kwargs: Any) -> None:
        try:
            backup = making.before_migration() if plan else None
        except files.FAILURES as error:
            raise CommandError(
                f"The database was not migrated, because its backup failed: {error}. Put that right and try "
                "again. Or, if you have a backup of your own, run: crownhead migrate --no-backup"
            ) from error
        if backup:
            self.stdout.write(f"Backed up to {backup.folder} before migrating.")
