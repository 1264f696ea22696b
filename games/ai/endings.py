"""Analysis of a position that is in the tablebase. The result is known, so a search only picks the move."""

from collections.abc import Mapping
from dataclasses import replace

from games.ai import driver, perfect
from games.ai.lines import Analysis, Line
from games.ai.options import Limit, Options
from games.ai.scores import ResultIn
from games.engine import Draws, Move, State

_MOST_NODES = 300_000
_DRAWN_NODES = 20_000
_LONGEST_LINE = 12
# More than any value, and less than any forced result.
_PREFERENCE = 10_000


def run(state: State, limit: Limit, lines: int, bonuses: Mapping[Move, int], options: Options) -> Analysis:
    found: list[Analysis] = []
    while bonuses and len(found) < lines:
        found.append(_best_of(state, limit, bonuses, options))
        bonuses = {move: bonus for move, bonus in bonuses.items() if move != found[-1].move}
    return Analysis(tuple(one.lines[0] for one in found), found[0].depth, sum(one.nodes for one in found))


def _best_of(state: State, limit: Limit, bonuses: Mapping[Move, int], options: Options) -> Analysis:
    moves, score = perfect.best_moves(state, bonuses)
    if score == perfect.DRAW:
        # The tablebase rates all draws alike, even one that gives a piece away.
        unhurried = replace(state, draws=Draws.TOURNAMENT, quiet=0, ending_counts=())
        drawing = {move: bonuses[move] for move in moves}
        plain = replace(options, tablebase_pieces=0, contempt=0)
        found = driver.run(unhurried, _at_most(limit, _DRAWN_NODES), 1, drawing, plain)
        return replace(found, lines=(Line(found.line[:1], score),))
    if perfect.is_timed(state):
        line = _perfect_line(state, max(moves, key=bonuses.__getitem__))
        return Analysis((Line(line, score),), len(line), 0)

    # The tablebase's moves always make progress. Another is played only if the search sees it through to
    # the end, and never once a position has come round twice.
    is_circling = len({*state.seen, state.fen}) <= len(state.seen)
    outcomes = perfect.move_scores(state, moves if is_circling else bonuses)
    sound = {
        move: bonuses[move] + _PREFERENCE * (move in moves)
        for move, outcome in outcomes.items()
        if outcome.is_win == score.is_win
    }
    found = driver.run(state, _at_most(limit, _MOST_NODES), 1, sound, options)
    if isinstance(found.score, ResultIn) and found.score.is_win == score.is_win:
        return found
    move = found.move if found.move in moves else moves[0]
    return replace(found, lines=(Line(_perfect_line(state, move), score),))


def _at_most(limit: Limit, nodes: int) -> Limit:
    return replace(limit, nodes=min(limit.nodes or nodes, nodes), stop=None)


def _perfect_line(state: State, first: Move) -> tuple[Move, ...]:
    line = [first]
    while not (state := state.after(line[-1])).outcome and len(line) < _LONGEST_LINE:
        line.append(perfect.best_moves(state, state.legal_moves)[0][0])
    return tuple(line)
