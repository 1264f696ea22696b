"""Apart from the changes to the table, because PostgreSQL cannot do both in one transaction."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Q


def fill(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(mode="friend").update(source="invitation")
    # A game in progress keeps the limits under which it began. Pairing now has a limit of three minutes for
    # a move with no clock, so such a game, like an unfinished rematch, counts as one between friends.
    under_way = Q(status="playing", time_control="", moves__contains=" ")
    matches.filter(paired=True).exclude(under_way).update(source="pairing")
    # Finished rematches between strangers, one game of each series at a time.
    rematches = matches.filter(source="pairing", rematch__isnull=False).values("rematch_id")
    while matches.filter(id__in=rematches, source="invitation", status="over").update(source="pairing"):
        pass
    matches.filter(expired=True).update(missed_limit="day")

    playing = matches.filter(status="playing")
    # The 24 hours for a first move ran from `updated_at`.
    playing.filter(moved_at=None, paired=False).update(started_at=F("updated_at"))
    for match in playing.filter(deadline__isnull=False, clock_since=None).iterator():
        matches.filter(id=match.id).update(outage_credit=_outage_credit(match))
    for match in playing.exclude(time_control="").iterator():
        matches.filter(id=match.id).update(clock_history=_clock_history(match))


def _outage_credit(match: Any) -> timedelta:
    """It was kept only as a later deadline."""
    is_first_move = match.paired and len(match.moves.split()) < 2
    limit = timedelta(minutes=2) if is_first_move else timedelta(hours=24)
    turn_start = match.moved_at or match.started_at or match.created_at
    return max(timedelta(), match.deadline - limit - turn_start)


def _clock_history(match: Any) -> str:
    """The earlier times were not kept. A takeback gives the present time, less the increment."""
    increment = 1000 * int(match.time_control.split("+")[1])
    first, second = match.red_ms, match.black_ms
    if match.start_fen.startswith("W"):
        first, second = second, first
    history = []
    for ply in range(len(match.moves.split())):
        left = second if ply % 2 else first
        history.append(left if ply < 2 else max(min(left, 1000), left - increment))
    return " ".join(map(str, history))


def unfill(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(source="pairing", number_in_series=1, continues=None).update(paired=True)
    matches.filter(missed_limit="day").update(expired=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_source_and_timing"),
    ]

    operations = [migrations.RunPython(fill, unfill)]
