"""Grades each move of a game, and finds the cause of each mistake in the search's lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from games.ai import tactics
from games.ai.analysis import Line
from games.engine import Game, Move, State
from games.study.review import sentences
from games.study.review.sentences import Kind

# How much of the expected result, on a scale from -1 to 1, a move must throw away.
_GRADES = (("blunder", 0.55), ("mistake", 0.3), ("inaccuracy", 0.16))
_UNDECIDED = 0.2
_ENDING_PIECES = 8
_SHOWN_TURNS = 5


@dataclass(frozen=True)
class Verdict:
    """Only an inaccuracy, a mistake or a blunder has more than its grade."""

    grade: str
    loss: float = 0
    kind: Kind | None = None
    sentence: str = ""
    better: Move | None = None
    # What to play out on the board, from the position before the move.
    demonstration: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Cause:
    kind: Kind
    demonstration: tuple[Move, ...]
    parameters: dict[str, object]


def judge_game(game: Game, findings: Sequence[Line]) -> list[Verdict]:
    turns = zip(game.states, game.moves, pairwise(findings), strict=False)
    return [judge(state, move, before, after) for state, move, (before, after) in turns]


def turning_point(verdicts: Sequence[Verdict], expected: Sequence[float]) -> int | None:
    """The index of the costliest mistake since the last position that did not yet favour the final leader.

    `expected` has Red's expected result in each position.
    """
    undecided = [index for index, result in enumerate(expected) if result * expected[-1] < _UNDECIDED]
    errors = {index: verdict.loss for index, verdict in enumerate(verdicts) if verdict.loss}
    errors = {index: loss for index, loss in errors.items() if index >= max(undecided, default=0)} or errors
    # Of those that cost about as much, the first.
    return next((index for index, loss in errors.items() if loss >= 0.9 * max(errors.values())), None)


def judge(state: State, played: Move, before: Line, after: Line) -> Verdict:
    if len(state.legal_moves) == 1:
        return Verdict("forced")
    best = before.moves[0]
    if state.position.after(played) == state.position.after(best):
        return Verdict("best")
    loss = before.score.expected_result + after.score.expected_result
    grade = next((name for name, least in _GRADES if loss >= least), None)
    if grade is None:
        return Verdict("good")
    cause = _cause(state, played, before, after)
    sentence = sentences.explain(
        cause.kind, played=played, best=best, mover=state.turn, rival=state.turn.opponent, **cause.parameters
    )
    return Verdict(grade, loss, cause.kind, sentence, best, cause.demonstration)


def _cause(state: State, played: Move, before: Line, after: Line) -> Cause:
    """The first that applies, from the most concrete to the least."""
    reached = state.after(played)
    lost = tactics.material_gain(reached, after.moves, already_down=len(played.captured))
    if lost and lost.given and (lost.is_shot or played.captured):
        return Cause(Kind.SHOT_ALLOWED, (played, *lost.line), {"gain": lost})
    if lost and lost.line[0].captured:
        return Cause(Kind.HANGING, (played, *lost.line), {"gain": lost})

    missed = tactics.material_gain(state, before.moves)
    if missed and missed.is_shot and len(missed.line) <= _SHOWN_TURNS:
        return Cause(Kind.SHOT_MISSED, missed.line, {"gain": missed})
    if before.score.is_win and state.position.piece_count <= _ENDING_PIECES:
        return Cause(Kind.ENDING_SLIPPED, before.moves, {"how_soon": sentences.how_soon(before.score)})
    run = tactics.crowning(reached, after.moves)
    if tactics.crowning(state, before.moves, by_mover=False):
        run = ()  # The best move would have let a king through too.
    # A long line often ends in a lost piece. If a king comes first, that is the cause.
    if lost and (not run or len(lost.line) <= len(run)):
        return Cause(Kind.MATERIAL_LOST, (played, *lost.line), {"gain": lost})
    if missed and not lost:
        return Cause(Kind.MATERIAL_MISSED, missed.line, {"gain": missed})
    if run:
        return Cause(Kind.KING_ALLOWED, (played, *run), {"run": run, "square": run[-1].target})
    # A move that wins is no mistake, so any outcome here is a draw.
    if reached.outcome:
        return Cause(Kind.DRAW_ALLOWED, before.moves[:_SHOWN_TURNS], {})
    if len(trade := tuple(takewhile(lambda move: move.captured, after.moves))) >= 2:
        return Cause(Kind.POOR_TRADE, (played, *trade), {"trade": trade})
    return Cause(Kind.WEAKENED, (played, *after.moves[:_SHOWN_TURNS]), {"reply": after.moves[0]})
