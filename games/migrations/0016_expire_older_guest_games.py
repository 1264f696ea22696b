from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import F


def set_expiry(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    ended = matches.filter(kept_until=None, finished_at__isnull=False)
    ended.update(kept_until=F("finished_at") + timedelta(days=365))


class Migration(migrations.Migration):
    dependencies = [("games", "0015_declined_offer")]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="kept_until",
            field=models.DateTimeField(
                blank=True, help_text="Then it is deleted, if it has no account.", null=True
            ),
        ),
        migrations.RunPython(set_expiry, migrations.RunPython.noop),
    ]
