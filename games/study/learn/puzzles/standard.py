"""What makes a position a puzzle: its one good move, its theme and its first rating."""

import math

from games.ai import tactics
from games.ai.analysis import Limit, Options, analyse_state
from games.ai.lines import Analysis
from games.ai.scores import Score, Value
from games.ai.tuning import NO_PRUNING
from games.engine import Move, State
from games.study.learn.puzzles.judging import Puzzle, Theme

NODES = 500_000
# What the first move must reach, and what no other may. A defence has the same, less than 0.
WINNING = Value(110)
NOT_WINNING = Value(45)
# By the pieces taken and given.
_SHOTS = {(2, 1): Theme.TWO_FOR_ONE, (3, 2): Theme.THREE_FOR_TWO}
_LONGEST_SOLUTION = 7
_FEWEST_DEFENDING_MOVES = 4
_REFUTATION_NODES = 100_000

# As a person calculates: every move is looked at, and a position is judged by rules of thumb.
_PLAIN_SEARCH = Options(network=False, tablebase_pieces=0, tuning=NO_PRUNING)
_MOST_NODES = 50_000
_MOST_DEPTH = 20
# A search that finds the move at one depth and drops it at the next was lucky.
_DEPTHS_IN_A_ROW = 3
_LEAST_RATING = 300
_POINTS_A_DOUBLING = 150
_MOST_RATING = 2400

Point = tuple[Theme, tuple[Move, ...]]


def classify(state: State, line: tuple[Move, ...]) -> Point | None:
    """A winning line's theme, and the line as far as its point, which ends on the solver's move."""
    gain = tactics.material_gain(state, line)
    won = gain.line if gain else ()
    if line[0].captured:
        return (Theme.BEST_CAPTURE, won) if len(won) == 1 else None
    if len(blocked := tactics.blockade(state, line)) >= 3:
        return Theme.BLOCKADE, blocked
    if len(line) < 3 or len(won) > _LONGEST_SOLUTION or (won and len(won) % 2 == 0):
        return None
    if not line[1].captured:
        is_blockade = tactics.has_no_safe_move(state.after(line[0]))
        return (Theme.BLOCKADE if is_blockade else Theme.COMBINATION, won) if won else None
    run = tactics.first_crowning(line[:_LONGEST_SOLUTION])
    is_first_king = not state.position.kings & state.position.pieces(state.turn)
    if run and is_first_king and not tactics.first_crowning(run, by_mover=False) and won in ((), run):
        return Theme.BREAKTHROUGH, run
    if gain and gain.is_forced_shot:
        return _SHOTS.get((gain.taken, gain.given), Theme.COMBINATION), won
    return (Theme.COMBINATION, won) if gain else None


def examine(state: State, nodes: int = NODES) -> Puzzle | None:
    """If one first move wins and no other does, or one holds and every other loses."""
    found = analyse_state(state, Limit(nodes))
    if not (point := winning_point(state, found, nodes) or defending_point(state, found, nodes)):
        return None
    theme, solution = point
    return Puzzle(state.ruleset, state.fen, list(map(str, solution)), theme, seed_rating(state, solution[0]))


def winning_point(state: State, found: Analysis, nodes: int) -> Point | None:
    point = classify(state, found.line) if found.score >= WINNING else None
    return point if point and _second_best(state, found.move, nodes) <= NOT_WINNING else None


def defending_point(state: State, found: Analysis, nodes: int) -> Point | None:
    can_choose = len(state.legal_moves) >= _FEWEST_DEFENDING_MOVES and not found.move.captured
    is_level = -NOT_WINNING <= found.score <= NOT_WINNING
    if not (can_choose and is_level and _second_best(state, found.move, nodes) <= -WINNING):
        return None
    others = (state.after(move) for move in state.legal_moves if move != found.move)
    return (Theme.DEFENCE, (found.move,)) if all(_wins_material(one, nodes) for one in others) else None


def _second_best(state: State, best: Move, nodes: int) -> Score:
    return analyse_state(
        state, Limit(nodes), bonuses={move: 0 for move in state.legal_moves if move != best}
    ).score


def _wins_material(reached: State, nodes: int) -> bool:
    """So that every wrong answer has a refutation that the board can show."""
    limit = Limit(min(nodes, _REFUTATION_NODES))
    return not reached.outcome and bool(tactics.material_gain(reached, analyse_state(reached, limit).line))


def seed_rating(state: State, move: Move) -> int:
    """A puzzle's first rating, from the weakest search that solves it."""
    solved: list[int] = []
    for depth in range(1, _MOST_DEPTH + 1):
        found = analyse_state(state, Limit(_MOST_NODES, depth), options=_PLAIN_SEARCH)
        solved = [*solved, found.nodes] if found.move == move else []
        if len(solved) == _DEPTHS_IN_A_ROW or found.nodes >= _MOST_NODES:
            break
    nodes = solved[0] if solved else _MOST_NODES
    rating = _LEAST_RATING + _POINTS_A_DOUBLING * math.log2(max(1, nodes))
    return min(_MOST_RATING, int(round(rating, -1)))
