from typing import Any

from django.db import migrations


def mark_continuations(apps: Any, schema_editor: Any) -> None:
    matches, seats, results = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("games.Match", "games.Seat", "accounts.Result")
    )
    # An aborted game counts for nothing, so the next match becomes the original of those after it.
    while taken_up := matches.filter(continues__reason="aborted").order_by("created_at").first():
        matches.filter(continues=taken_up.continues_id).update(continues=taken_up)
        matches.filter(pk=taken_up.pk).update(continues=None)
    continuations = matches.exclude(continues=None).values("id")
    for rows in (results, seats.exclude(unrated_because="")):
        rows.filter(match_id__in=continuations).update(unrated_because="continuation")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_continuations_and_rated_choice"),
        ("games", "0016_expire_older_guest_games"),
    ]

    operations = [migrations.RunPython(mark_continuations, migrations.RunPython.noop)]
