from typing import Any

from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Replace


def rename_offers(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    renamed = Replace("offers_made", Value(":continuation"), Value(":play_on"))
    matches.filter(offers_made__contains=":continuation").update(offers_made=renamed)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_kind")]

    operations = [
        # With a default, the column can be added again when this is reversed.
        migrations.AlterField("match", "mode", models.CharField(max_length=8, default="")),
        migrations.RemoveField("match", "mode"),
        migrations.AlterField(
            "match",
            "offers_made",
            models.TextField(blank=True, help_text="Each offer so far, as side:action."),
        ),
        migrations.RunPython(rename_offers, migrations.RunPython.noop),
    ]
