"""The parts of a tournament's pages that change. A page starts with them, and its socket sends them again."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from accounts.identity.visitors import Visitor
from accounts.preferences import colours
from games.engine import Side
from games.models import Kind, Limit, Match, Status
from games.play import timing
from games.play.snapshots import milliseconds_until
from games.tournaments import policy, wording
from games.tournaments.models import Pairing, Tournament
from games.tournaments.overview import Overview


class View(StrEnum):
    PAGE = "page"
    PROJECTOR = "projector"
    # For any other page, which only needs to know when to leave for a board.
    BRIEF = "brief"


_COMMON = {name: name for name in ("heading", "podium", "standings")}
# Each `data-part`, and its template.
_TEMPLATES = {
    View.PAGE: _COMMON | {"games": "games", "organiser": "organiser", "own": "own"},
    View.PROJECTOR: _COMMON | {"games": "projected_games"},
    View.BRIEF: {},
}


class Parts:
    """What is nobody's own is rendered once for all who read in the same language and colours."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview
        self.closed_because = policy.refusal(policy.check_join, overview.tournament)
        self._rendered: dict[tuple[str, bool, str], str] = {}

    def message(self, view: View, visitor: Visitor, *, manages: bool) -> dict[str, Any]:
        tournament, entry = self.overview.tournament, self.overview.by_owner.get(visitor.key)
        game, parts = entry and self.overview.match_id_of(entry), self.shared(view)
        if view is View.PAGE and entry:
            headline, detail = wording.status_of(entry, self.overview)
            parts["own"] = self._render("own", entry=entry, game=game, headline=headline, detail=detail)
        elif view is View.PAGE and manages:
            parts["own"] = ""
        if not manages:
            parts.pop("organiser", None)
        return {
            "type": "tournament",
            "version": tournament.version,
            "status": tournament.status,
            "round": tournament.round,
            "takes_entries": not self.closed_because,
            "can_join": not (entry or self.closed_because),
            "signed_in": visitor.user_id is not None,
            "entry": entry and entry.pk,
            "game": game,
            "parts": parts,
        }

    def shared(self, view: View) -> dict[str, str]:
        """Make each reader's first call off the event loop. It can take far longer than a move."""
        reader = get_language(), colours.prefers_white.get()()
        for name in _TEMPLATES[view].values():
            if (*reader, name) not in self._rendered:
                self._rendered[*reader, name] = self._render(name, closed_because=self.closed_because)
        return {part: self._rendered[*reader, name] for part, name in _TEMPLATES[view].items()}

    def _render(self, name: str, **context: Any) -> str:
        context |= {"overview": self.overview, "tournament": self.overview.tournament}
        return render_to_string(f"tournaments/parts/{name}.html", context)


def load_matches(pairings: Iterable[Pairing]) -> dict[str, Match]:
    return Match.objects.prefetch_related("seats").in_bulk({one.match_id for one in pairings})


def boards_message(tournament: Tournament, matches: Mapping[str, Match]) -> dict[str, Any]:
    """The positions and clocks that the small boards draw."""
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
