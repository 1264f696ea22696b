"""The positions and clocks that a tournament's pages draw."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.engine import Side
from games.models import Kind, Limit, Match, Status
from games.play import timing
from games.play.snapshots import milliseconds_until
from games.tournaments.models import Pairing, Tournament


def load(pairings: Iterable[Pairing]) -> dict[str, Match]:
    return Match.objects.prefetch_related("seats").in_bulk({one.match_id for one in pairings})


def message(tournament: Tournament, matches: Mapping[str, Match]) -> dict[str, Any]:
    now, boards = timezone.now(), {}
    for match in matches.values():
        timer = timing.of(match)
        clock, deadline = timer.clock, timer.deadline()
        forfeit_at = deadline.at if deadline and deadline.limit is Limit.FIRST_MOVE else None
        boards[match.id] = {
            "fen": match.fen,
            "last_move": match.moves.rpartition(" ")[2] or None,
            "turn": match.state.turn if match.status == Status.PLAYING else None,
            "slow": match.kind == Kind.SLOW,
            "clock": clock and {side: clock.remaining(side, now) for side in Side},
            "clock_running": clock and clock.running,
            "forfeit_in": _until(forfeit_at, now),
        }
    return {"type": "boards", "boards": boards, "next_round_in": _until(tournament.next_round_at, now)}


def _until(moment: datetime | None, now: datetime) -> int | None:
    return milliseconds_until(moment, now) if moment else None
