"""How the study pages reach the search: behind live games, and never for someone playing for points."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import connection
from django.http import HttpRequest

from accounts.throttle import asker_of
from accounts.visitors import visitor_of
from games.ai import perfect
from games.ai.analysis import analyse
from games.ai.scores import DECIDED, MAN, WIN
from games.engine import Side, State
from games.errors import RefusedError
from games.models import Mode, Seat, Status
from games.services.records import require_no_rated_game
from games.study import tactics
from games.study.verdicts import REVIEW_NODES, Finding
from games.workers import searches

Returned = TypeVar("Returned")

_EVEN = 15


def think(request: HttpRequest, search: Callable[[], Returned]) -> Returned:
    """Blocks this request's own thread. `search` must not touch the database."""
    if not connection.in_atomic_block:
        connection.close()  # Or a queue for the engine would empty the pool.
    return searches.submit(search, searches.Urgency.STUDY, asker_of(request)).result()


def require_may_analyse(request: HttpRequest, state: State) -> None:
    visitor = visitor_of(request)
    require_no_rated_game(visitor)
    online = Seat.objects.owned_by(visitor).filter(match__status=Status.PLAYING, match__mode=Mode.FRIEND)
    if online.filter(match__fen=state.fen).exclude(match__moves="").exists():
        raise RefusedError(
            "not_allowed", "That is the position of your online game, so the engine stays silent."
        )


def examine(state: State, nodes: int = REVIEW_NODES) -> Finding:
    if state.outcome:
        return Finding(-WIN if state.outcome.winner else 0, ())
    found = analyse(state, nodes=nodes)
    return Finding(found.score, found.line)


def for_red(state: State, score: int) -> int:
    return score if state.turn is Side.RED else -score


def describe(state: State) -> dict[str, Any]:
    """What a board needs to go on from here."""
    outcome = state.outcome and {"winner": state.outcome.winner, "reason": state.outcome.reason}
    return {"fen": state.fen, "legal": [str(move) for move in state.legal_moves], "outcome": outcome}


def assess(state: State, score: int) -> str:
    leader = (state.turn if score > 0 else state.turn.opponent).title()
    if abs(score) > DECIDED:
        return f"{leader} wins in {tactics.turns(WIN - abs(score))}"
    if perfect.covers(state):
        return "A draw with best play"
    return "About even" if abs(score) < _EVEN else f"{leader} is ahead by {abs(score) / MAN:.1f}"
