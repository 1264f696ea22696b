from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F


def set_expiry(apps: Any, schema_editor: Any) -> None:
    """For games that ended before there was an expiry, and those whose accounts have been deleted."""
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    ended = matches.filter(kept_until=None, finished_at__isnull=False).exclude(source="tournament")
    ended.exclude(seats__user__isnull=False).update(kept_until=F("finished_at") + timedelta(days=365))


class Migration(migrations.Migration):
    dependencies = [("games", "0015_declined_offer")]

    operations = [migrations.RunPython(set_expiry, migrations.RunPython.noop)]
