import zlib
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max, Sum


def count_games(apps: Any, schema_editor: Any) -> None:
    collections = apps.get_model("study", "Collection").objects.using(schema_editor.connection.alias)
    collections.update(changed_at=F("created_at"), is_indexed=False)
    for collection in list(collections):
        read = collection.games.aggregate(count=Count("id"), last=Max("number", default=0))
        count = read["count"] + collection.unread.aggregate(games=Sum("count", default=0))["games"]
        collections.filter(id=collection.id).update(game_count=count, last_number=max(count, read["last"]))


def pack_batches(apps: Any, schema_editor: Any) -> None:
    batches = apps.get_model("study", "UnreadBatch").objects.using(schema_editor.connection.alias)
    for key, games in list(batches.values_list("id", "games")):
        batches.filter(id=key).update(packed=zlib.compress(games.encode()))


class Migration(migrations.Migration):
    dependencies = [("study", "0006_notes_and_indexes")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (count_games, pack_batches)
    ]
