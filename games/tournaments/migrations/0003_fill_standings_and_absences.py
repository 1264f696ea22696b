from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

RULINGS = {"red": (1, 0), "black": (0, 1), "draw": (0.5, 0.5), "void": (0, 0)}


def _rows(apps: Any, schema_editor: Any, app: str, name: str) -> Any:
    return apps.get_model(app, name).objects.using(schema_editor.connection.alias)


def store_final_standings(apps: Any, schema_editor: Any) -> None:
    """By the rules that gave these tournaments their places. The ranks are stored already."""
    for tournament in _rows(apps, schema_editor, "tournaments", "Tournament").filter(status="finished"):
        won_from: dict[int, dict[int | None, float]] = defaultdict(lambda: defaultdict(float))
        games = tournament.pairings.values_list("red_id", "black_id", "red_points", "black_points")
        for red, black, red_points, black_points in games:
            won_from[red][black] += red_points or 0
            won_from[black][red] += black_points or 0
        entries = list(tournament.entries.exclude(final_rank=None))
        points = defaultdict(float, {entry.pk: sum(won_from[entry.pk].values()) for entry in entries})
        for entry in entries:
            entry.final_points = points[entry.pk]
            entry.final_tie_break = sum(
                points[opponent] * (1 if tournament.format == "swiss" else won)
                for opponent, won in won_from[entry.pk].items()
            )
        tournament.entries.bulk_update(entries, ["final_points", "final_tie_break"])


def note_absences(apps: Any, schema_editor: Any) -> None:
    """A player's count is of their latest forfeits. Those that the organiser has overturned come off it."""
    pairings = _rows(apps, schema_editor, "tournaments", "Pairing").filter(is_forfeit=True)
    for entry in _rows(apps, schema_editor, "tournaments", "Entry").filter(forfeits__gt=0):
        lost = (Q(red=entry) & ~Q(match__winner="red")) | (Q(black=entry) & ~Q(match__winner="black"))
        for pairing in pairings.filter(lost).exclude(match=None).order_by("-round", "-leg")[: entry.forfeits]:
            side = "red" if pairing.red_id == entry.pk else "black"
            pairings.filter(pk=pairing.pk).update(**{f"{side}_absent": True})
            entry.forfeits -= bool(getattr(pairing, f"{side}_points"))
        if entry.status == "dropped" and entry.forfeits < 2 and entry.tournament.status == "playing":
            entry.status = "active"
        entry.save()
    still_lost = Q(red_absent=True, red_points=0) | Q(black_absent=True, black_points=0)
    pairings.filter(set_by_hand=True).exclude(still_lost).update(is_forfeit=False)


def note_corrections(apps: Any, schema_editor: Any) -> None:
    pairings = _rows(apps, schema_editor, "tournaments", "Pairing").filter(set_by_hand=True)
    for pairing in pairings.exclude(match=None).select_related("match"):
        match, points = pairing.match, (pairing.red_points, pairing.black_points)
        ruling = next(name for name in RULINGS if RULINGS[name] == points)
        if ruling != (match.winner or ("void" if match.reason == "aborted" else "draw")):
            match.correction = ruling
            match.save(update_fields=["correction"])


def restart_stalled(apps: Any, schema_editor: Any) -> None:
    """Those that were waiting for an organiser whose account is gone."""
    pairings = _rows(apps, schema_editor, "tournaments", "Pairing")
    in_play = pairings.filter(tournament=OuterRef("pk"), red_points=None)
    _rows(apps, schema_editor, "tournaments", "Tournament").filter(
        ~Exists(in_play), status="playing", organiser=None, next_round_at=None, round__lt=F("rounds")
    ).update(next_round_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_final_standings_and_absences"), ("games", "0018_corrected_results")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (store_final_standings, note_absences, note_corrections, restart_stalled)
    ]
