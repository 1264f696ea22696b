"""The positions and clocks that a tournament's pages draw."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.engine import Side
from games.models import Match, Status
from games.play import timing
from games.play.snapshots import milliseconds_until
from games.tournaments.models import Pairing, Tournament


def load(match_ids: Iterable[str]) -> dict[str, Match]:
    return Match.objects.prefetch_related("seats").in_bulk(list(match_ids))


def ids_of(pairings: Iterable[Pairing]) -> set[str]:
    return {pairing.match_id for pairing in pairings if pairing.match_id}


def message(tournament: Tournament, matches: Mapping[str, Match]) -> dict[str, Any]:
    now, boards = timezone.now(), {}
    for match in matches.values():
        clock = timing.of(match).clock
        is_first_move = not (match.both_have_moved or match.is_slow or match.awaits_ai)
        boards[match.id] = {
            "fen": match.fen,
            "last_move": match.moves.rpartition(" ")[2] or None,
            "turn": match.state.turn if match.status == Status.PLAYING else None,
            "time_control": match.time_control or None,
            "clock": clock and {side: clock.remaining(side, now) for side in Side},
            "clock_running": clock and clock.running,
            "forfeit_in": _until(match.deadline if is_first_move else None, now),
        }
    return {"type": "boards", "boards": boards, "next_round_in": _until(tournament.next_round_at, now)}


def _until(moment: datetime | None, now: datetime) -> int | None:
    return milliseconds_until(moment, now) if moment else None
