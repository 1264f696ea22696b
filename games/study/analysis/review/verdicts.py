"""Grades each move of a game. It reads the search's lines, and does not search."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.ai import tactics
from games.engine import Game, Move
from games.engine.messages import Message
from games.study.analysis.findings import Finding
from games.study.analysis.review.causes import SHORT, Turn, cause_of
from games.study.analysis.review.sentences import Kind, Why

# How much of the expected result, on a scale from -1 to 1, a move must throw away.
_GRADES = (("blunder", 0.55), ("mistake", 0.3), ("inaccuracy", 0.16))
# In a game that is nearly decided the expected result hardly moves, so there the score itself counts.
_MUCH_WORSE = 60
_UNDECIDED = 0.2
# The least that a mistake must shift the outlook to turn a game. In a lost position none can.
_TURNS_A_GAME = 0.16


@dataclass(frozen=True)
class Verdict:
    """Only an inaccuracy, a mistake or a blunder has a better move, and not each of those has a cause."""

    grade: str
    loss: float = 0
    better: Move | None = None
    kind: Kind | None = None
    sentence: Message | str = ""
    # What to play out on the board, from the position before the move.
    demonstration: tuple[Move, ...] = ()
    marks: Sequence[int] = ()
    # Material is lost or missed, within a line short enough to be worth practising.
    is_clear: bool = False

    @property
    def is_serious(self) -> bool:
        return self.grade in ("mistake", "blunder")

    @property
    def is_sound(self) -> bool:
        return self.grade in ("best", "good", "forced")


def turns_of(game: Game, findings: Sequence[Finding]) -> list[Turn]:
    moves = zip(game.states, game.moves, pairwise(findings), strict=False)
    return [Turn(state, move, before, after) for state, move, (before, after) in moves]


def judge(turn: Turn) -> Verdict:
    state, best = turn.state, turn.before.moves[0]
    if len(state.legal_moves) == 1:
        return Verdict("forced")
    if turn.reached.position == state.after(best).position:
        return Verdict("best")
    loss = max(0, turn.before.score.expected_result + turn.after.score.expected_result)
    is_gift = turn.lost is not None and len(turn.lost.line) <= SHORT
    grade = next((name for name, least in _GRADES if loss >= least), None)
    if grade is None and turn.buys_king and not _is_much_worse(turn):
        return Verdict("good")
    if grade in (None, "inaccuracy") and is_gift and _is_much_worse(turn):
        grade = "mistake"
    elif grade is None and turn.missed_shot and _is_much_worse(turn):
        grade = "inaccuracy"
    elif grade is None and is_gift and not turn.after.score.is_loss:
        # The result is the same, as when the draw count will save the game. A piece has still gone.
        grade = "inaccuracy"
    if grade is None:
        loses_piece = tactics.balance(state, turn.line, 2) < 0 and turn.lost is not None
        return Verdict("neutral" if loses_piece or is_gift or _is_much_worse(turn) else "good")
    if not (cause := cause_of(turn)):
        return Verdict(grade, loss, best, demonstration=tactics.first_turns(state, turn.line, 2))
    shot, sentence = turn.missed_shot, cause.sentence
    if shot and cause.kind is not Kind.SHOT_MISSED:
        sentence = Why.ALSO_MISSED(cause=sentence, taken=shot.taken, given=shot.given)
    is_clear = is_gift or (turn.missed is not None and len(turn.missed.line) <= SHORT)
    return Verdict(grade, loss, best, cause.kind, sentence, cause.line, cause.marks, is_clear)


def _is_much_worse(turn: Turn) -> bool:
    best, played = turn.before.score, -turn.after.score
    if best.is_loss:
        return played < best
    return not played.is_win and best - played >= _MUCH_WORSE


def turning_point(verdicts: Sequence[Verdict], outlook: Sequence[float]) -> int | None:
    """The index of the mistake that did most for the final leader, since they took the lead for good.

    `outlook` has the first mover's leads. In a game that ends level, it is the costliest of all.
    """
    swings = {index: outlook[index + 1] - outlook[index] for index, one in enumerate(verdicts) if one.better}
    if abs(outlook[-1]) < _UNDECIDED:
        costs = {index: abs(swing) for index, swing in swings.items()}
    else:
        leader = 1 if outlook[-1] > 0 else -1
        since = max((index for index, lead in enumerate(outlook) if leader * lead < _UNDECIDED), default=0)
        costs = {index: leader * swing for index, swing in swings.items() if index >= since}
    # Of those that cost about as much, the first.
    least = max(_TURNS_A_GAME, 0.9 * max(costs.values(), default=0))
    return next((index for index, cost in costs.items() if cost >= least), None)
