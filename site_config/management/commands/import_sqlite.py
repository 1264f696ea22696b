from itertools import islice
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Match
from site_config import backends, startup

_SOURCE = "sqlite"
_BATCH = 2000


class Command(BaseCommand):
    """dumpdata and loaddata would round every time to the millisecond, and save row by row."""

    help = "Copy the data folder's SQLite database into the empty PostgreSQL one that DATABASE_URL names."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to be filled.")
        if not settings.SQLITE_PATH.exists():
            raise CommandError(f"There is no SQLite database in {settings.DATA_DIR}.")
        if fault := startup.encoding_fault():
            raise CommandError(f"{fault} Nothing was copied.")
        source = connections.configure_settings({"default": backends.sqlite(settings.SQLITE_PATH)})["default"]
        connections.settings[_SOURCE] = source
        with startup.sole_use_of_folder("Stop it first, or its latest moves would be left behind."):
            executor = MigrationExecutor(connections[_SOURCE])
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                raise CommandError(
                    "The SQLite database is from an older version. Run migrate without DATABASE_URL."
                )
            startup.migrate()
            if get_user_model().objects.exists() or Match.objects.exists():
                raise CommandError(
                    "The PostgreSQL database already holds players or games, so nothing was copied."
                )
            rows = self.copy_all()
        self.stdout.write(f"Copied {rows:,} rows. The SQLite file is unchanged.")

    @transaction.atomic
    def copy_all(self) -> int:
        every = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
        with connection.cursor() as cursor:
            # Migrating made permissions of its own, under other ids.
            for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in every]):
                cursor.execute(statement)
            rows = sum(self.copy(model, cursor) for model in every)
            for statement in connection.ops.sequence_reset_sql(no_style(), every):
                cursor.execute(statement)
        return rows

    def copy(self, model: type[models.Model], cursor: Any) -> int:
        fields, quote = model._meta.concrete_fields, connection.ops.quote_name
        columns = ", ".join(quote(field.column or "") for field in fields)
        blanks = ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
        names = [field.attname for field in fields]
        stored = model._base_manager.using(_SOURCE).values_list(*names).iterator(_BATCH)
        while batch := list(islice(stored, _BATCH)):
            prepared = [
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)
        return model._base_manager.count()
