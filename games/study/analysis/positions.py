"""What the analysis board is told of a position."""

from typing import Any

from django.utils.formats import get_format

from games.ai import perfect
from games.ai.analysis import Limit, Line, Options, analyse_state
from games.ai.scores import MAN, Proven, Result, ResultIn, Score, Value
from games.engine import Move, Side, State
from games.engine.messages import Message, Sentence, SideName, gettext_noop, ngettext_noop
from games.study.analysis import findings

_LINES = 3
# Twice a review's, so that the first of three lines is searched about as deep.
_LIMIT = Limit(nodes=600_000)
_EVEN = 15
_LINE_TURNS = 8
_FEW_TURNS_LEFT = 10


class Assessment(Sentence):
    WINS_IN = ngettext_noop("{side} wins in {count} move", "{side} wins in {count} moves")
    WINS = gettext_noop("{side} wins with best play")
    DRAWN = gettext_noop("A draw with best play")
    DRAWN_BY_COUNT = gettext_noop("A draw: {side} would win, but the automatic draw comes first")
    EVEN = gettext_noop("About even")
    AHEAD = gettext_noop("{side} is ahead by about {men:.1f} pieces")
    EVEN_NEAR_DRAW = ngettext_noop(
        "About even, with {count} move until the automatic draw",
        "About even, with {count} moves until the automatic draw",
    )
    AHEAD_NEAR_DRAW = ngettext_noop(
        "{side} is ahead by about {men:.1f} pieces, with {count} move until the automatic draw",
        "{side} is ahead by about {men:.1f} pieces, with {count} moves until the automatic draw",
    )
    # Translators: what a move does, in a list of moves.
    MOVE_WINS = gettext_noop("Wins")
    MOVE_LOSES = gettext_noop("Loses")
    MOVE_DRAWS = gettext_noop("Draws")
    MOVE_WINS_IN = gettext_noop("Wins in {turns}")
    MOVE_LOSES_IN = gettext_noop("Loses in {turns}")


def judge(state: State, threads: int = 1) -> dict[str, Any]:
    """This searches. Its sentences are left as messages, since its thread knows no reader."""
    if state.outcome:
        return {"line": [], "assessment": _assess(state, perfect.score(state)), "lines": [], "tablebase": []}
    analysis = analyse_state(state, _LIMIT, lines=_LINES, options=Options(threads=threads))
    found = [findings.settled(state, line) for line in analysis.lines]
    lines = [
        {"moves": [str(move) for move in _shown_line(state, line)], "score": _figure(state, line.score)}
        for line in found
    ]
    return {
        "line": lines[0]["moves"],
        "assessment": _assess(state, found[0].score),
        "lines": lines,
        "tablebase": _tablebase_verdicts(state) if perfect.covers(state) else [],
    }


def _figure(state: State, score: Score) -> str | Message:
    """An estimate is in men, from the first mover's side. A known result is that of the side to move."""
    if isinstance(score, Value):
        men = (score if state.turn is Side.RED else -score) / MAN
        return f"{men:+z.2f}".replace(".", get_format("DECIMAL_SEPARATOR"))
    if not score:
        return Assessment.MOVE_DRAWS()
    if isinstance(score, ResultIn):
        return (Assessment.MOVE_WINS_IN if score.is_win else Assessment.MOVE_LOSES_IN)(turns=score.turns)
    return Assessment.MOVE_WINS() if score.is_win else Assessment.MOVE_LOSES()


def _tablebase_verdicts(state: State) -> list[dict[str, Any]]:
    scores = perfect.move_scores(state, state.legal_moves)
    # With five pieces the lengths are not known, but the moves that make progress are.
    best = perfect.best_moves(state, state.legal_moves)[0]
    return [
        {
            "move": str(move),
            "score": _figure(state, score),
            "tone": "win" if score.is_win else "loss" if score.is_loss else "",
        }
        for move, score in sorted(scores.items(), key=lambda pair: (pair[0] not in best, -pair[1]))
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


def _assess(state: State, score: Score) -> Message:
    leader = _leader(state, score)
    match score:
        case ResultIn(turns=turns):
            return Assessment.WINS_IN(side=leader, count=turns)
        case Proven(Result.DRAW):
            if (unhurried := perfect.score(findings.without_count(state))) == perfect.DRAW:
                return Assessment.DRAWN()
            return Assessment.DRAWN_BY_COUNT(side=_leader(state, unhurried))
        case Proven():
            return Assessment.WINS(side=leader)
    is_even, men = abs(score) < _EVEN, abs(score) / MAN
    if state.countdown and (left := state.countdown.left) <= _FEW_TURNS_LEFT:
        say = Assessment.EVEN_NEAR_DRAW if is_even else Assessment.AHEAD_NEAR_DRAW
        return say(side=leader, men=men, count=left)
    return Assessment.EVEN() if is_even else Assessment.AHEAD(side=leader, men=men)


def _leader(state: State, score: Score) -> SideName:
    return SideName(state.ruleset, state.turn if score > 0 else state.turn.opponent)
