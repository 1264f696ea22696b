"""What the analysis board is told of a position."""

from dataclasses import replace
from typing import Any

from accounts.visitors import Visitor
from games.ai import perfect
from games.ai.analysis import Line
from games.ai.scores import MAN, Proven, Result, ResultIn, Score
from games.engine import Draws, Move, Side, State
from games.services.records import require_no_contest, require_not_in_play
from games.study import findings
from games.study.analysis.sentences import Say

_EVEN = 15
_LINE_TURNS = 8
_FEW_TURNS_LEFT = 10


def require_may_analyse(visitor: Visitor, state: State) -> None:
    require_no_contest(visitor)
    require_not_in_play(visitor, state.fen)


def describe(state: State) -> dict[str, Any]:
    """What a board needs to go on from here."""
    outcome = state.outcome and {"winner": state.outcome.winner, "reason": state.outcome.reason}
    return {"fen": state.fen, "legal": [str(move) for move in state.legal_moves], "outcome": outcome}


def judge(state: State) -> dict[str, Any]:
    """This searches."""
    found = findings.examine(state)
    return {
        "line": [str(move) for move in _shown_line(state, found)],
        "assessment": _assess(state, found.score),
    }


def _shown_line(state: State, found: Line) -> list[Move]:
    """The start of the line. It goes on into a decided ending, and never stops halfway through a trade."""
    line: list[Move] = []
    while not state.outcome and (len(line) < _LINE_TURNS or state.legal_moves[0].captured):
        if len(line) < len(found.moves):
            move = found.moves[len(line)]
        elif perfect.covers(state) and perfect.score(state) != perfect.DRAW:
            move = perfect.best_moves(state, state.legal_moves)[0][0]
        elif len(state.legal_moves) == 1:
            move = state.legal_moves[0]
        else:
            break
        line.append(move)
        state = state.after(move)
    return line


def _assess(state: State, score: Score) -> str:
    leader = _leader(state, score)
    match score:
        case ResultIn(turns=turns):
            return Say.WINS_IN(side=leader, turns=turns)
        case Proven(Result.DRAW):
            return _assess_draw(state)
        case Proven():
            return Say.WINS(side=leader)
    estimate = Say.EVEN() if abs(score.rank) < _EVEN else Say.AHEAD(side=leader, men=abs(score.rank) / MAN)
    limit = state.draws.quiet_limit
    if limit and limit - state.quiet <= _FEW_TURNS_LEFT:
        return Say.COUNT_NEARLY_UP(estimate=estimate, turns=limit - state.quiet)
    return estimate


def _assess_draw(state: State) -> str:
    unhurried = perfect.score(replace(state, draws=Draws.TOURNAMENT, quiet=0, seen=()))
    if unhurried == perfect.DRAW:
        return Say.DRAWN()
    return Say.DRAWN_BY_COUNT(side=_leader(state, unhurried))


def _leader(state: State, score: Score) -> Side:
    return state.turn if score.rank > 0 else state.turn.opponent
