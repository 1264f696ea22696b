"""The parts of a tournament's pages that change. A page starts with them, and its socket sends them again."""

from enum import StrEnum
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from accounts.identity.visitors import Visitor
from games.tournaments import wording
from games.tournaments.models import Entry
from games.tournaments.overview import Overview
from games.tournaments.services import entries


class View(StrEnum):
    PAGE = "page"
    PROJECTOR = "projector"
    # For any other page, which only needs to know when to leave for a board.
    BRIEF = "brief"


class Parts:
    """Those that everyone sees are rendered once."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview

    def message(self, view: View, visitor: Visitor, *, manages: bool) -> dict[str, Any]:
        tournament, entry = self.overview.tournament, self.overview.entry_of(visitor)
        parts: dict[str, str] = {}
        if view is View.PROJECTOR:
            parts = self.projector
        elif view is View.PAGE:
            parts = self.page | {"own": self._own(entry, manages)} | (self.organiser if manages else {})
        return {
            "type": "tournament",
            "version": tournament.version,
            "status": tournament.status,
            "round": tournament.round,
            "takes_entries": tournament.takes_entries,
            "signed_in": visitor.user_id is not None,
            "entry": entry and entry.pk,
            "game": entry and self.overview.match_id_of(entry),
            "parts": parts,
        }

    def render_shared(self) -> None:
        """Call it off the event loop. With 256 players it takes far longer than a move."""
        _ = self.page, self.projector

    @cached_property
    def page(self) -> dict[str, str]:
        games = self._render("games", boards=self.overview.top_boards, others=self.overview.other_boards)
        return self._shared | {"games": games}

    @cached_property
    def projector(self) -> dict[str, str]:
        return self._shared | {"games": self._render("projected_games")}

    @cached_property
    def organiser(self) -> dict[str, str]:
        return {"organiser": self._render("organiser")}

    @cached_property
    def _shared(self) -> dict[str, str]:
        return {name: self._render(name) for name in ("heading", "podium", "standings")}

    def _own(self, entry: Entry | None, manages: bool) -> str:
        if entry:
            status, match_id = wording.status_of(entry, self.overview), self.overview.match_id_of(entry)
            return self._render("own", entry=entry, status=status, match_id=match_id)
        return "" if manages else self._render("own", closed=entries.closed_because(self.overview.tournament))

    def _render(self, name: str, **context: Any) -> str:
        shared = {"overview": self.overview, "tournament": self.overview.tournament}
        return render_to_string(f"tournaments/parts/{name}.html", shared | context)
