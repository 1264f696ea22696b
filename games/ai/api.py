"""What other programs call. docs/python.md describes it."""

from games.ai import parallel, perfect
from games.ai.analysis import analyse_state
from games.ai.levels import move_for
from games.ai.lines import Analysis, Line
from games.ai.options import Limit, Options
from games.ai.tablebase import files
from games.engine import Game, GameOverError, Move, State
from games.engine.notation import MoveFault

_DEFAULT_SECONDS = 1


def choose_move(game: Game, level: int = 5, seed: int | None = None, seconds: float | None = None) -> Move:
    """The AI's move. A seed repeats it, unless `seconds` replaces the level's budget by a time."""
    return move_for(_state_of(game), level, seed, seconds)


def analyse(
    game: Game,
    seconds: float | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
    threads: int | None = None,
) -> Analysis:
    """The best move, line and score. It stops at the first limit that it reaches, or else after a second."""
    if seconds is depth is nodes is None:
        seconds = _DEFAULT_SECONDS
    options = Options(threads=parallel.cores() if threads is None else threads)
    # Coming back to Python after each depth lets Ctrl+C through.
    limit = Limit(nodes, depth, seconds)
    return analyse_state(_state_of(game), limit, lines=lines, options=options, report=lambda _: None)


def probe(game: Game) -> Analysis:
    """What the tablebase knows, with a line for every legal move."""
    state = _state_of(game)
    if not perfect.covers(state):
        raise ValueError(
            f"The tablebase for {state.ruleset} has endings of up to {files.most_pieces(state.ruleset)} "
            f"pieces, and this position has {state.position.piece_count}. Use analyse instead."
        )
    scores, best = (
        perfect.move_scores(state, state.legal_moves),
        perfect.best_moves(state, state.legal_moves)[0],
    )
    # Where the lengths of the wins are not known, the moves that make progress come first.
    moves = sorted(scores, key=lambda move: (move in best, scores[move]), reverse=True)
    return Analysis(tuple(Line((move,), scores[move]) for move in moves), depth=0, nodes=0)


def _state_of(game: Game) -> State:
    if not isinstance(game, Game):
        raise TypeError(
            f"game must be a games.engine.Game, such as Game(fen=...), not {type(game).__name__}."
        )
    if game.outcome:
        raise GameOverError(MoveFault.GAME_OVER())
    return game.state
