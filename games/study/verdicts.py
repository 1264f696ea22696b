"""Grades each move of a game, and explains the mistakes from the engine's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from games.ai.scores import DECIDED, WIN
from games.engine import Game, Move, State
from games.study import tactics

REVIEW_NODES = 300_000
# How much of the expected result, on a scale from -1 to 1, a move must throw away.
_GRADES = (("blunder", 0.55), ("mistake", 0.3), ("inaccuracy", 0.16))
_OPEN = 0.2
_ENDING_PIECES = 8
_SHOWN_TURNS = 5


@dataclass(frozen=True)
class Finding:
    """The engine's view of one position, for the side to move."""

    score: int
    line: tuple[Move, ...]


@dataclass(frozen=True)
class Verdict:
    grade: str
    loss: float = 0
    kind: str = ""
    sentence: str = ""
    better: Move | None = None
    # What to play out on the board, from the position before the move.
    demonstration: tuple[Move, ...] = ()


def judge_game(game: Game, findings: Sequence[Finding]) -> list[Verdict]:
    turns = zip(game.states, game.moves, pairwise(findings), strict=False)
    return [judge(state, move, before, after) for state, move, (before, after) in turns]


def turning_point(verdicts: Sequence[Verdict], outlooks: Sequence[float]) -> int | None:
    """The index of the costliest mistake since the game was last open. `outlooks` are for Red."""
    ending = outlooks[-1]
    last_open = max((index for index, outlook in enumerate(outlooks) if outlook * ending < _OPEN), default=0)
    errors = {index: verdict.loss for index, verdict in enumerate(verdicts) if verdict.sentence}
    errors = {index: loss for index, loss in errors.items() if index >= last_open} or errors
    # Of those that cost about as much, the first.
    return next((index for index, loss in errors.items() if loss >= 0.9 * max(errors.values())), None)


def judge(state: State, played: Move, before: Finding, after: Finding) -> Verdict:
    if len(state.legal_moves) == 1:
        return Verdict("forced")
    best = before.line[0]
    if state.position.after(played) == state.position.after(best):
        return Verdict("best")
    loss = tactics.outlook(before.score) - tactics.outlook(-after.score)
    grade = next((name for name, least in _GRADES if loss >= least), None)
    if grade is None:
        return Verdict("good")
    return replace(_explain(state, played, before, after), grade=grade, loss=loss, better=best)


def _explain(state: State, played: Move, before: Finding, after: Finding) -> Verdict:
    mover, rival, best = state.turn.title(), state.turn.opponent.title(), before.line[0]
    reached = state.after(played)
    instead = f"{best} was better."

    def verdict(kind: str, sentence: str, line: Sequence[Move]) -> Verdict:
        return Verdict("", kind=kind, sentence=f"{played} {sentence}", demonstration=tuple(line))

    lost = tactics.material_gain(reached, after.line, already_down=len(played.captured))
    if lost and lost.given and (lost.is_shot or played.captured):
        sentence = f"allowed a {lost.name}: after {_listed(lost.line)}, {rival} is {_up(lost)}. {instead}"
        return verdict("shot_allowed", sentence, (played, *lost.line))
    if lost and lost.line[0].captured:
        what = tactics.pieces(lost.taken - lost.given)
        return verdict(
            "hanging",
            f"left {what} hanging: {rival} takes with {lost.line[0]}. {instead}",
            (played, *lost.line),
        )

    missed = tactics.material_gain(state, before.line)
    if missed and missed.is_shot and len(missed.line) <= _SHOWN_TURNS:
        sentence = f"missed a {missed.name}: {_listed(missed.line)} would have put {mover} {_up(missed)}."
        return verdict("shot_missed", sentence, missed.line)
    if before.score > DECIDED and len(state.position.red | state.position.black) <= _ENDING_PIECES:
        sentence = f"let a won ending slip: {best} would have won in {tactics.turns(WIN - before.score)}."
        return verdict("ending_slipped", sentence, before.line)
    if lost:
        sentence = f"lost material by force: after {_listed(lost.line)}, {rival} is {_up(lost)}. {instead}"
        return verdict("material_lost", sentence, (played, *lost.line))
    if missed:
        sentence = f"missed a chance: {_listed(missed.line)} would have put {mover} {_up(missed)}."
        return verdict("material_missed", sentence, missed.line)

    run = tactics.crowning(reached, after.line)
    if run and not tactics.crowning(state, before.line, by_mover=False):
        sentence = f"let a king through: {rival} crowns on {run[-1].target} after {_listed(run)}. {instead}"
        return verdict("king_allowed", sentence, (played, *run))
    if reached.outcome and not reached.outcome.winner:
        return verdict(
            "draw_allowed",
            f"ended the game in a draw, with {mover} ahead. {instead}",
            before.line[:_SHOWN_TURNS],
        )
    reply = f": {rival}’s best answer is {after.line[0]}" if after.line else ""
    return verdict(
        "weakened", f"weakened {mover}’s position{reply}. {instead}", (played, *after.line[:_SHOWN_TURNS])
    )


def _listed(line: Sequence[Move]) -> str:
    return ", ".join(map(str, line))


def _up(gain: tactics.Gain) -> str:
    return f"{tactics.pieces(gain.taken - gain.given)} up on the exchange"
