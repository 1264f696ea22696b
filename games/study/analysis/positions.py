"""What the analysis board is told of a position."""

from typing import Any

from accounts.visitors import Visitor
from games.ai.scores import MAN, Proven, Result, ResultIn, Score
from games.engine import State
from games.errors import RefusedError
from games.models import Mode, Seat, Status
from games.services.records import require_no_rated_game
from games.study.analysis.sentences import Say

_EVEN = 15


def require_may_analyse(visitor: Visitor, state: State) -> None:
    require_no_rated_game(visitor)
    online = Seat.objects.owned_by(visitor).filter(match__status=Status.PLAYING, match__mode=Mode.FRIEND)
    if online.filter(match__fen=state.fen).exclude(match__moves="").exists():
        raise RefusedError(
            "not_allowed", "That is the position of your online game, so the engine stays silent."
        )


def describe(state: State) -> dict[str, Any]:
    """What a board needs to go on from here."""
    outcome = state.outcome and {"winner": state.outcome.winner, "reason": state.outcome.reason}
    return {"fen": state.fen, "legal": [str(move) for move in state.legal_moves], "outcome": outcome}


def assess(state: State, score: Score) -> str:
    leader = state.turn if score.rank > 0 else state.turn.opponent
    match score:
        case ResultIn(turns=turns):
            return Say.WINS_IN(side=leader, turns=turns)
        case Proven(Result.DRAW):
            return Say.DRAWN()
        case Proven():
            return Say.WINS(side=leader)
    return Say.EVEN() if abs(score.rank) < _EVEN else Say.AHEAD(side=leader, men=abs(score.rank) / MAN)
