from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Seat").objects.filter(match__finished_at=None).update(unfinished=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_slow_games_and_challenges")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
