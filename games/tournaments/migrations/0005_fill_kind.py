from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    tournaments.filter(time_control__endswith="d").update(kind="slow")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_kind")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
