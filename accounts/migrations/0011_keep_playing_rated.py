from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def keep_playing_rated(apps: Any, schema_editor: Any) -> None:
    """An account keeps Rated ticked if its last game, other than one with a guest, was rated."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    results = apps.get_model("accounts", "Result").objects.filter(user=OuterRef("pk"))
    latest = results.exclude(unrated_because="guest").order_by("-finished_at", "-id")
    played = users.alias(last=Subquery(latest.values("unrated_because")[:1])).filter(last__isnull=False)
    played.exclude(last="casual").update(plays_rated=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_continuations_and_rated_choice")]

    operations = [migrations.RunPython(keep_playing_rated, migrations.RunPython.noop)]
