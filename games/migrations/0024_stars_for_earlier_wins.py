from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from games.engine import Ruleset, State


def award_stars(apps: Any, schema_editor: Any) -> None:
    seats, star = apps.get_model("games.Seat"), apps.get_model("games.Star")
    database = schema_editor.connection.alias
    starts = {ruleset.value: State.start(ruleset).fen for ruleset in Ruleset}
    ai_level = seats.objects.filter(match=OuterRef("match"), ai_level__isnull=False).values("ai_level")
    wins = (
        seats.objects.using(database)
        .filter(side=F("match__winner"), ai_level=None)
        .exclude(user=None, guest="")
        .exclude(match__reason__in=["aborted", "forfeit", "adjudicated"])
        .annotate(level=Subquery(ai_level))
        .filter(level__isnull=False)
        .order_by("match__finished_at")
    )
    game = ("match__ruleset", "match__start_fen", "match__assisted", "match__finished_at")
    first_earned: dict[tuple[int | None, str, int, str], Any] = {}
    for user_id, guest, level, side, ruleset, start, assisted, ended in wins.values_list(
        "user_id", "guest", "level", "side", *game
    ).iterator():
        is_earned = {"win": True, "unaided": not assisted, "second": side == "black"}
        for kind in is_earned:
            if is_earned[kind] and start == starts[ruleset]:
                first_earned.setdefault((user_id, guest, level, kind), ended)
    expiry = timezone.now() + timedelta(days=730)
    stars = (
        star(
            user_id=user_id,
            guest=guest,
            level=level,
            kind=kind,
            earned_at=ended,
            kept_until=expiry if guest else None,
        )
        for (user_id, guest, level, kind), ended in first_earned.items()
    )
    star.objects.using(database).bulk_create(stars, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0023_stars")]

    operations = [migrations.RunPython(award_stars, migrations.RunPython.noop)]
