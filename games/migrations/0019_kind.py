from typing import Any

from django.db import migrations, models


def fill_kind(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(mode="friend").update(kind="live")
    matches.filter(time_control__endswith="d").update(kind="slow")


class Migration(migrations.Migration):
    dependencies = [("games", "0018_corrected_results")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[("screen", "Screen"), ("live", "Live"), ("slow", "Slow")],
                default="screen",
                max_length=8,
            ),
        ),
        migrations.RunPython(fill_kind, migrations.RunPython.noop),
    ]
