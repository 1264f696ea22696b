"""What the analysis board is told of a position."""

from dataclasses import replace
from typing import Any

from accounts.identity.visitors import Visitor
from games.ai import perfect
from games.ai.analysis import Limit, Line, analyse
from games.ai.scores import MAN, Proven, Result, ResultIn, Score, Value
from games.engine import Draws, Move, Side, State
from games.play.records import require_no_contest, require_not_in_play
from games.study.analysis import findings
from games.study.analysis.sentences import Say

_LINES = 3
# Twice a review's, so that the first of three lines is searched about as deep.
_LIMIT = Limit(nodes=600_000)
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
    if state.outcome:
        return {"line": [], "assessment": _assess(state, perfect.score(state)), "lines": [], "tablebase": []}
    found = [findings.settled(state, line) for line in analyse(state, _LIMIT, lines=_LINES).lines]
    shown = [[str(move) for move in _shown_line(state, line)] for line in found]
    return {
        "line": shown[0],
        "assessment": _assess(state, found[0].score),
        "lines": [
            {"moves": moves, "score": _figure(state, line.score)}
            for moves, line in zip(shown, found, strict=True)
        ],
        "tablebase": _tablebase_verdicts(state) if perfect.covers(state) else [],
    }


def _figure(state: State, score: Score) -> str:
    """An estimate is in men, from Red's side. A known result is the mover's."""
    if isinstance(score, Value):
        return f"{(score.rank if state.turn is Side.RED else -score.rank) / MAN:+z.2f}"
    return _result(score)


def _result(score: Score) -> str:
    if not score.rank:
        return Say.DRAWS()
    result = Say.MOVE_WINS() if score.is_win else Say.MOVE_LOSES()
    return Say.IN_TURNS(result=result, turns=score.turns) if isinstance(score, ResultIn) else result


def _tablebase_verdicts(state: State) -> list[dict[str, str]]:
    scores = perfect.move_scores(state, state.legal_moves)
    # With five pieces the lengths are not known, but the moves that make progress are.
    best = perfect.best_moves(state, state.legal_moves)[0]
    return [
        {
            "move": str(move),
            "score": _result(score),
            "tone": "win" if score.is_win else "loss" if score.is_loss else "",
        }
        for move, score in sorted(scores.items(), key=lambda pair: (pair[0] not in best, -pair[1].rank))
    ]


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
