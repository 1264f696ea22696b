from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def drop_indexes(apps: Any, schema_editor: Any) -> None:
    """Their entries have another layout. Each is built again from its games."""
    alias = schema_editor.connection.alias
    for name in ("IndexPage", "IndexedMatch", "GameIndex"):
        apps.get_model("study", name).objects.using(alias).all().delete()
    apps.get_model("study", "Collection").objects.using(alias).update(is_indexed=False)


def read_files_again(apps: Any, schema_editor: Any) -> None:
    """Those with a game that may read differently: one with a fault, with no moves, or with variations."""
    files, games, scans = (
        apps.get_model("study", name).objects.using(schema_editor.connection.alias)
        for name in ("ImportedFile", "ImportedGame", "Scan")
    )
    doubtful = games.filter(
        ~Q(error="") | Q(moves="") | Q(notes__icontains='"variations"'),
        collection=OuterRef("collection"),
        number__gte=OuterRef("first"),
        number__lt=OuterRef("first") + OuterRef("count"),
    )
    wanted = files.filter(Exists(doubtful), scan=None, collection__is_deleted=False)
    scans.bulk_create(
        [scans.model(file=file, encoding=file.encoding, ruleset=file.ruleset) for file in wanted],
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("study", "0010_imported_files")]

    operations = [
        migrations.RunPython(drop_indexes, drop_indexes),
        migrations.RunPython(read_files_again, migrations.RunPython.noop),
    ]
