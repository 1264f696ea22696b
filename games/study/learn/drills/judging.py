"""The answer to each move in a drill."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.ai import perfect, tactics
from games.ai.analysis import FOR_PLAY, Line
from games.ai.levels import LEVELS
from games.ai.scores import MAN, ResultIn, Score, Value
from games.engine import Game, Move, Reason, Ruleset, Side, State
from games.study.analysis.findings import examine
from games.study.learn.drills import repetition
from games.study.learn.drills.catalogue import Drill
from games.study.learn.drills.sentences import Say
from games.study.learn.exercises import Feedback, Result, RunSearch, hint_at, wrong_moves

HOLD_TURNS = 20
BLOCK_TURNS = 5
MOST_TURNS = 300
_STILL_WINNING = Value(MAN // 4)
_SHOWN_TURNS = 5
_DRAWS = {Reason.REPETITION: Say.REPETITION, Reason.NO_PROGRESS: Say.NO_PROGRESS}
_HELD_DRAWS = {Reason.REPETITION: Say.HELD_BY_REPETITION, Reason.NO_PROGRESS: Say.HELD_BY_NO_PROGRESS}


@dataclass(frozen=True)
class DrillExercise:
    drill: Drill
    ruleset: Ruleset

    def game(self, moves: Sequence[str] = ()) -> Game:
        game = self.drill.game(self.ruleset, moves[:MOST_TURNS])
        if game.outcome or game.state.turn is not Side.RED:
            raise wrong_moves()
        return game

    def prompt(self) -> Feedback:
        return Feedback(self.game(), Result.PROMPT, Say.YOUR_MOVE(), self.drill.goal)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        """The whole move at once, since a drill has many."""
        return hint_at(game, run_search(lambda: _best_move(game.state)), True, self.drill.idea)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        return run_search(lambda: _answer(self.drill, game, move))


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
        return Feedback(game, Result.SOLVED, Say.COMPLETE(), _praise(drill, game))
    if game.outcome or len(game.moves) >= MOST_TURNS:
        ending = _DRAWS.get(game.outcome.reason, Say.BLACK_WON) if game.outcome else Say.TOO_LONG
        return Feedback(game, Result.FAILED, ending(), Say.START_AGAIN())
    return Feedback(game, Result.PROMPT, Say.YOUR_MOVE(), _encouragement(drill, game, before, move, defence))


def _best_move(state: State) -> Move:
    if perfect.covers(state) and (wins := _forced_wins(state)):
        return perfect.best_moves(repetition.without_history(state), wins)[0][0]
    return examine(state, LEVELS[5].limit, FOR_PLAY).moves[0]


def _forced_wins(state: State) -> list[Move]:
    return [move for move in state.legal_moves if repetition.forces_win(state, move)]


def _examine(state: State) -> Line:
    """Lighter than a hint's search, since every move waits for it."""
    return examine(state, options=FOR_PLAY)


def _refusal(drill: Drill, game: Game, move: Move, defence: Line) -> Feedback | None:
    """If the move spoils the goal."""
    state, reached = game.state, game.state.after(move)
    slip = _slip(drill, game, defence)
    if drill.kind in ("win", "crown") and _spoilt_by_repetition(state, move, looks_bad=slip is not None):
        why = Say.THIRD_TIME if reached.outcome else Say.HEADS_BACK
        return Feedback(game, Result.WRONG, Say.CIRCLES(move=move), why())
    if slip is None:
        return None
    line = tactics.finish(reached, defence.moves) or tactics.until_settled(reached, defence.moves)
    if gain := tactics.material_gain(reached, defence.moves, already_down=len(move.captured)):
        line = gain.line
    headline = slip(move=move, turn=_last_turn(game, defence))
    return Feedback(game, Result.WRONG, headline, _why(reached, defence), refutation=line)


def _spoilt_by_repetition(state: State, move: Move, *, looks_bad: bool) -> bool:
    """The move would keep the win, but for the positions that have stood already."""
    afresh = repetition.without_history(state.after(move))
    if perfect.covers(state):
        is_spoilt = perfect.score(afresh).is_loss and not repetition.forces_win(state, move)
        return is_spoilt and bool(_forced_wins(state))
    return looks_bad and bool(state.seen) and _is_enough(state, -_examine(afresh).score)


def _slip(drill: Drill, game: Game, defence: Line) -> Say | None:
    """`defence` is Black's view after the visitor's move."""
    score = -defence.score
    if drill.kind == "block":
        return None if score.is_win and _last_turn(game, defence) <= BLOCK_TURNS else Say.LETS_OFF
    if drill.kind != "hold":
        # Where the search sees no better move, the visitor is not to blame.
        if _is_enough(game.state, score) or not _is_enough(game.state, _examine(game.state).score):
            return None
        return Say.LOSES if score < -_STILL_WINNING else Say.LETS_WIN_SLIP
    if not score.is_loss:
        return None
    if perfect.score(game.state) == perfect.DRAW:
        return Say.LOSES_DRAW
    return Say.CAUGHT if _last_turn(game, defence) <= HOLD_TURNS else None


def _is_enough(state: State, score: Score) -> bool:
    """To go on playing for a win."""
    return score.is_win if perfect.covers(state) else score >= _STILL_WINNING


def _last_turn(game: Game, defence: Line) -> int:
    """The turn on which the game ends with best play after the visitor's move, as far as is known."""
    return len(game.moves) + 1 + (defence.score.turns if isinstance(defence.score, ResultIn) else MOST_TURNS)


def _why(reached: State, defence: Line) -> str:
    if reached.outcome:
        return _DRAWS[reached.outcome.reason]()
    reply = defence.moves[0]
    if defence.score.is_win and isinstance(defence.score, ResultIn):
        return Say.BLACK_WINS_IN(reply=reply, turns=defence.score.turns)
    if defence.score.is_win:
        return Say.BLACK_WINS(reply=reply)
    if defence.score < -_STILL_WINNING:
        return Say.OUT_OF_REACH(reply=reply)
    if perfect.covers(reached) and perfect.score(replace(reached, quiet=0, seen=())).is_loss:
        return Say.TOO_SLOW()
    if perfect.covers(reached):
        return Say.BLACK_DRAWS(reply=reply)
    return Say.LEAD_GONE(line=defence.moves[:_SHOWN_TURNS])


def _is_done(drill: Drill, game: Game) -> bool:
    if game.outcome:
        return game.outcome.winner is Side.RED or (drill.kind == "hold" and game.outcome.winner is None)
    if drill.kind == "crown":
        return bool(game.state.position.kings & game.state.position.red)
    return drill.kind == "hold" and len(game.moves) >= HOLD_TURNS


def _praise(drill: Drill, game: Game) -> str:
    if not game.outcome:
        return Say.HELD_OUT(turns=HOLD_TURNS) if drill.kind == "hold" else Say.CROWNED()
    if game.outcome.winner is None:
        return _HELD_DRAWS[game.outcome.reason]()
    won = Say.BLOCKED if game.outcome.reason is Reason.BLOCKED else Say.CAPTURED
    return won(turns=len(game.moves))


def _encouragement(drill: Drill, game: Game, before: State, move: Move, defence: Line) -> str:
    if drill.kind == "hold":
        return Say.TURNS_HELD(held=len(game.moves), needed=HOLD_TURNS)
    if not defence.score.is_loss:
        return Say.AHEAD() if -defence.score >= _STILL_WINNING else Say.UNCLEAR()
    if not isinstance(defence.score, ResultIn):
        return Say.STILL_WINS()
    turns = defence.score.turns - 1
    if not perfect.is_timed(before):
        return Say.WIN_IN(turns=turns)
    wins = _forced_wins(before)
    if move not in wins:
        return Say.MAY_REPEAT()
    quickest, score = perfect.best_moves(repetition.without_history(before), wins)
    if score.rank == -defence.score.rank - 1:
        return Say.WIN_IN(turns=turns)
    return Say.SLOWER(move=move, quickest=quickest[0], turns=turns)
