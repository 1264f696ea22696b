from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    tournaments.filter(time_control__endswith="d").update(kind="slow")
    # No tournament ends for want of a pairing any more. Those that did had simply played their last round.
    tournaments.filter(early_end="no_pairing").update(early_end="")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_kind")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
