"""Endgame drills: the visitor plays Red against the best defence, and a slip is taken back and explained."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from games.ai import perfect
from games.ai.levels import LEVELS
from games.ai.scores import DECIDED, MAN, WIN
from games.engine import Game, Move, Reason, Ruleset, Side, State
from games.study import engine, repetition, tactics
from games.study.exercises import Step
from games.study.verdicts import Finding

HOLD_TURNS = 20
BLOCK_TURNS = 5
MOST_TURNS = 300
_STILL_WINNING = MAN // 2
_DRAWS = {
    Reason.REPETITION: "A draw by repetition: this position has stood three times.",
    Reason.NO_PROGRESS: "A draw: 40 moves each with no capture and no man moved.",
}


@dataclass(frozen=True)
class Drill:
    slug: str
    title: str
    positions: dict[str, str]
    kind: Literal["win", "crown", "block", "hold"]
    goal: str
    lesson: str

    def game(self, ruleset: Ruleset, moves: list[str]) -> Game:
        game = Game(ruleset, "tournament", self.positions[ruleset])
        for move in moves:
            game.play(move)
        return game


@cache
def by_slug() -> dict[str, Drill]:
    written = tomllib.loads((Path(__file__).parent / "data" / "drills.toml").read_text(encoding="utf-8"))
    return {slug: Drill(slug, **fields) for slug, fields in written.items()}


def prompt(drill: Drill, game: Game) -> Step:
    return Step(game, "Your move.", drill.goal)


def hint(game: Game) -> Step:
    move = _best_move(game.state)
    return Step(game, f"Try {move}.", arrow=move)


def answer(drill: Drill, game: Game, text: str) -> Step:
    """Judge the visitor's move, and if it stands, reply. This searches."""
    before, move = game.state, game.state.find_move(text)
    defence = _examine(before.after(move))
    # The hint's move always stands, so there is always a way on.
    if (refusal := _refusal(drill, game, move, defence)) and move != _best_move(before):
        return Step(game, *refusal, "bad")
    game.play(move)
    if not (game.outcome or _is_done(drill, game)):
        game.play(defence.line[0])
    if _is_done(drill, game):
        return Step(game, "Drill complete!", _praise(drill, game), "good", finished=True)
    if game.outcome or len(game.moves) >= MOST_TURNS:
        ending = (
            _DRAWS.get(game.outcome.reason, "Black has won.") if game.outcome else "The game has run out."
        )
        return Step(game, ending, "Start again, and try a more direct way.", "bad", finished=True)
    return Step(game, "Your move.", _encouragement(drill, game, before, move, defence))


def _best_move(state: State) -> Move:
    if perfect.covers(state) and (wins := _forced_wins(state)):
        return perfect.best_moves(repetition.without_history(state), wins)[0][0]
    return _examine(state).line[0]


def _forced_wins(state: State) -> list[Move]:
    return [move for move in state.legal_moves if repetition.forces_win(state, move)]


def _examine(state: State) -> Finding:
    return engine.examine(state, LEVELS[5].nodes)


def _refusal(drill: Drill, game: Game, move: Move, defence: Finding) -> tuple[str, str] | None:
    """A headline and the reason, if the move spoils the goal."""
    state, reached = game.state, game.state.after(move)
    slip = _slip(drill, game, move, defence)
    if drill.kind in ("win", "crown") and _spoilt_by_repetition(state, move, looks_bad=bool(slip)):
        if reached.outcome:
            why = "The position would stand for the third time, which is a draw by repetition."
        else:
            why = "It heads back to a position that has stood twice. A third time is a draw by repetition."
        return f"{move} goes round in circles. Try another move.", why
    return (slip, _why(reached, defence)) if slip else None


def _spoilt_by_repetition(state: State, move: Move, *, looks_bad: bool) -> bool:
    """The move would keep the win, but for the positions that have stood already."""
    afresh = repetition.without_history(state.after(move))
    if perfect.covers(state):
        is_spoilt = perfect.score(afresh) < 0 and not repetition.forces_win(state, move)
        return is_spoilt and bool(_forced_wins(state))
    return looks_bad and bool(state.seen) and -_examine(afresh).score >= _STILL_WINNING


def _slip(drill: Drill, game: Game, move: Move, defence: Finding) -> str:
    score = -defence.score
    if drill.kind == "block":
        is_in_time = len(game.moves) + 1 + WIN - score <= BLOCK_TURNS
        return "" if is_in_time else f"{move} lets Black off. Try another move."
    if drill.kind != "hold":
        enough = DECIDED if perfect.covers(game.state) else _STILL_WINNING
        # Where the search sees no better move, the visitor is not to blame.
        if score >= enough or _examine(game.state).score < enough:
            return ""
        return f"{move} {'loses' if score < -_STILL_WINNING else 'lets the win slip'}. Try another move."
    if score > -DECIDED:
        return ""
    last_turn = len(game.moves) + 1 + WIN + score
    if perfect.score(game.state) == 0:
        return f"{move} loses a drawn position. Try another move."
    return (
        f"After {move} you are caught on turn {last_turn}. Try another move."
        if last_turn <= HOLD_TURNS
        else ""
    )


def _why(reached: State, defence: Finding) -> str:
    if reached.outcome:
        return _DRAWS[reached.outcome.reason]
    if defence.score > DECIDED:
        return f"Black answers {defence.line[0]}, and wins in {tactics.turns(WIN - defence.score)}."
    if defence.score < -_STILL_WINNING:
        return f"Black answers {defence.line[0]}. You are still ahead, but the goal is out of reach."
    if perfect.covers(reached) and perfect.score(replace(reached, quiet=0, seen=())) < 0:
        return "It is too slow: 40 moves each with no capture and no man moved are a draw."
    if perfect.covers(reached):
        return f"Black answers {defence.line[0]}, and with perfect play it is a draw."
    return f"The search finds {', '.join(map(str, defence.line[:5]))}, and your lead is gone."


def _is_done(drill: Drill, game: Game) -> bool:
    if game.outcome:
        return game.outcome.winner is Side.RED or (drill.kind == "hold" and game.outcome.winner is None)
    if drill.kind == "crown":
        return bool(game.state.position.kings & game.state.position.red)
    return drill.kind == "hold" and len(game.moves) >= HOLD_TURNS


def _praise(drill: Drill, game: Game) -> str:
    if not game.outcome:
        return (
            f"You held out for {HOLD_TURNS} turns."
            if drill.kind == "hold"
            else "You have your king, and a won game."
        )
    if game.outcome.winner is None:
        return f"You held the draw. {_DRAWS[game.outcome.reason]}"
    how = "Black is blocked" if game.outcome.reason is Reason.BLOCKED else "Black has no pieces left"
    return f"{how}, after {tactics.turns(len(game.moves))}."


def _encouragement(drill: Drill, game: Game, before: State, move: Move, defence: Finding) -> str:
    if drill.kind == "hold":
        return f"{len(game.moves)} of {HOLD_TURNS} turns held."
    if defence.score > -DECIDED:
        return "You are still ahead."
    left = f"You can win in {tactics.turns(WIN + defence.score - 1)}."
    if not perfect.covers(before):
        return left
    wins = _forced_wins(before)
    if move not in wins:
        return "You are still ahead, but Black may now get a draw by repetition."
    quickest, score = perfect.best_moves(repetition.without_history(before), wins)
    return (
        left if score == -defence.score - 1 else f"{move} still wins, but {quickest[0]} was quicker. {left}"
    )
