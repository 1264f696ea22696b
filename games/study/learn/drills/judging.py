"""A drill, and the answer to each move in it."""

from dataclasses import dataclass
from typing import Literal

from games.ai import perfect, tactics
from games.ai.analysis import FOR_PLAY, Line
from games.ai.levels import LEVELS
from games.ai.scores import MAN, ResultIn, Score, Value
from games.engine import Game, Move, Reason, Ruleset, Side, State
from games.engine.messages import Message, Sentence, SideName
from games.study.analysis.findings import RunSearch, examine, without_count
from games.study.learn.drills import repetition
from games.study.learn.drills.sentences import InDrill
from games.study.learn.exercises import (
    HOLD_TURNS,
    MOST_TURNS,
    Coach,
    Exercise,
    Feedback,
    Result,
    Words,
    hint_at,
)

BLOCK_TURNS = 5
_STILL_WINNING = Value(MAN // 4)
_SHOWN_TURNS = 5


@dataclass(frozen=True)
class Drill(Exercise):
    slug: str
    ruleset: Ruleset
    fen: str
    kind: Literal["win", "crown", "block", "hold"]
    title: Words
    aim: Words
    # Said with each hint.
    idea: Words
    lesson: Words

    @property
    def key(self) -> str:
        """Stored with each learner who has finished it."""
        return f"drill:{self.ruleset}:{self.slug}"

    def prompt(self) -> Feedback:
        return Feedback(self.start(), Result.PROMPT, InDrill.YOUR_MOVE(), self.aim)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        """The whole move at once, since a drill has many."""
        return hint_at(game, run_search(lambda: _best_move(game.state)), True, self.idea)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        return run_search(lambda: _answer(self, game, move))


def _answer(drill: Drill, game: Game, move: Move) -> Feedback:
    before = game.state
    defence = _examine(before.after(move))
    # The hint's move always stands, so there is always a way on.
    if (refusal := _refusal(drill, game, move, defence)) and move != _best_move(before):
        return refusal
    game.play(move)
    if not (game.outcome or _is_done(drill, game)):
        game.play(defence.moves[0])
    if _is_done(drill, game):
        return Feedback(game, Result.SOLVED, InDrill.COMPLETE(), _praise(drill, game))
    if game.outcome or len(game.moves) >= MOST_TURNS:
        return Feedback(game, Result.FAILED, _ending(game.state), InDrill.START_AGAIN())
    detail = _encouragement(drill, game, before, move, defence)
    return Feedback(game, Result.PROMPT, InDrill.YOUR_MOVE(), detail)


def _best_move(state: State) -> Move:
    if perfect.covers(state) and (wins := repetition.forced_wins(state)):
        return perfect.best_moves(repetition.without_history(state), wins)[0][0]
    return examine(state, LEVELS[5].limit, FOR_PLAY).moves[0]


def _examine(state: State) -> Line:
    """Lighter than a hint's search, since every move waits for it."""
    return examine(state, options=FOR_PLAY)


def _refusal(drill: Drill, game: Game, move: Move, defence: Line) -> Feedback | None:
    """If the move spoils the goal."""
    state, reached = game.state, game.state.after(move)
    slip = _slip(drill, game, defence)
    if drill.kind in ("win", "crown") and _spoilt_by_repetition(state, move, looks_bad=slip is not None):
        why = InDrill.THIRD_TIME if reached.outcome else InDrill.HEADS_BACK
        return Feedback(game, Result.WRONG, InDrill.CIRCLES(move=move), why())
    if slip is None:
        return None
    line = tactics.finish(reached, defence.moves) or tactics.until_settled(reached, defence.moves)
    if gain := tactics.material_gain(reached, defence.moves, already_down=len(move.captured)):
        line = gain.line
    headline = slip(move=move, opponent=_opponent(state), turn=_last_turn(game, defence))
    return Feedback(game, Result.WRONG, headline, _why(reached, defence), refutation=line)


def _spoilt_by_repetition(state: State, move: Move, *, looks_bad: bool) -> bool:
    """The move would keep the win, but for the positions that have stood already."""
    afresh = repetition.without_history(state.after(move))
    if perfect.covers(state):
        wins = repetition.forced_wins(state) if perfect.score(afresh).is_loss else ()
        return bool(wins) and move not in wins
    return looks_bad and bool(state.seen) and _is_enough(state, -_examine(afresh).score)


def _slip(drill: Drill, game: Game, defence: Line) -> Sentence | None:
    """`defence` is the opponent's view after the visitor's move."""
    score = -defence.score
    if drill.kind == "block":
        return None if score.is_win and _last_turn(game, defence) <= BLOCK_TURNS else InDrill.LETS_OFF
    if drill.kind != "hold":
        # Where the search sees no better move, the visitor is not to blame.
        if _is_enough(game.state, score) or not _is_enough(game.state, _examine(game.state).score):
            return None
        return InDrill.LOSES if score < -_STILL_WINNING else Coach.LETS_WIN_SLIP
    if not score.is_loss:
        return None
    if perfect.score(game.state) == perfect.DRAW:
        return InDrill.LOSES_DRAW
    return InDrill.CAUGHT if _last_turn(game, defence) <= HOLD_TURNS else None


def _is_enough(state: State, score: Score) -> bool:
    """To go on playing for a win."""
    return score.is_win if perfect.covers(state) else score >= _STILL_WINNING


def _last_turn(game: Game, defence: Line) -> int:
    """The turn on which the game ends with best play after the visitor's move, as far as is known."""
    return len(game.moves) + 1 + (defence.score.turns if isinstance(defence.score, ResultIn) else MOST_TURNS)


def _opponent(state: State) -> SideName:
    return SideName(state.ruleset, Side.BLACK)


def _ending(state: State) -> Message:
    """Of a game that the visitor has not won."""
    if not state.outcome:
        return InDrill.TOO_LONG()
    if state.outcome.winner:
        return InDrill.LOST(opponent=_opponent(state))
    is_repeated = state.outcome.reason is Reason.REPETITION
    return InDrill.REPETITION() if is_repeated else InDrill.NO_PROGRESS(count=state.quiet // 2)


def _why(reached: State, defence: Line) -> Message:
    if reached.outcome:
        return _ending(reached)
    named, score = {"opponent": _opponent(reached), "reply": defence.moves[0]}, defence.score
    if score.is_win and isinstance(score, ResultIn):
        return InDrill.REPLY_WINS_IN(**named, count=score.turns)
    if score.is_win:
        return InDrill.REPLY_WINS(**named)
    if score < -_STILL_WINNING:
        return InDrill.OUT_OF_REACH(**named)
    if not perfect.covers(reached):
        return InDrill.LEAD_GONE(line=defence.moves[:_SHOWN_TURNS])
    if (limit := reached.quiet_limit) and perfect.score(without_count(reached)).is_loss:
        return InDrill.TOO_SLOW(count=limit // 2)
    return InDrill.REPLY_DRAWS(**named)


def _is_done(drill: Drill, game: Game) -> bool:
    if game.outcome:
        return game.outcome.winner is Side.RED or (drill.kind == "hold" and game.outcome.winner is None)
    if drill.kind == "crown":
        return bool(game.state.position.kings & game.state.position.pieces(Side.RED))
    return drill.kind == "hold" and len(game.moves) >= HOLD_TURNS


def _praise(drill: Drill, game: Game) -> Message:
    if not game.outcome:
        return InDrill.HELD_OUT(count=HOLD_TURNS) if drill.kind == "hold" else InDrill.CROWNED()
    if game.outcome.winner is None:
        return InDrill.HELD_DRAW(reason=_ending(game.state))
    won = InDrill.BLOCKED if game.outcome.reason is Reason.BLOCKED else InDrill.CAPTURED
    return won(opponent=_opponent(game.state), count=len(game.moves))


def _encouragement(drill: Drill, game: Game, before: State, move: Move, defence: Line) -> Message:
    if drill.kind == "hold":
        return InDrill.TURNS_HELD(held=len(game.moves), count=HOLD_TURNS)
    if not defence.score.is_loss:
        return InDrill.AHEAD() if -defence.score >= _STILL_WINNING else InDrill.UNCLEAR()
    if not isinstance(defence.score, ResultIn):
        return InDrill.STILL_WINS()
    outlook = InDrill.WIN_IN(count=defence.score.turns - 1)
    if not perfect.is_timed(before):
        return outlook
    wins = repetition.forced_wins(before)
    if move not in wins:
        return InDrill.MAY_REPEAT(opponent=_opponent(before))
    quickest, score = perfect.best_moves(repetition.without_history(before), wins)
    if score == -defence.score - 1:
        return outlook
    return InDrill.SLOWER(move=move, quickest=quickest[0], outlook=outlook)
