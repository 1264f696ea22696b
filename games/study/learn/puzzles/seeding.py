"""A puzzle's first rating, from the weakest search that solves it."""

import math

from games.ai.analysis import Limit, Options, analyse
from games.ai.tuning import NO_PRUNING
from games.engine import Move, State

# As a person calculates: every move is looked at, and a position is judged by rules of thumb.
_PLAIN_SEARCH = Options(network=False, tablebase_pieces=0, tuning=NO_PRUNING)
_MOST_NODES = 50_000
_MOST_DEPTH = 20
# A search that finds the move at one depth and drops it at the next was lucky.
_DEPTHS_IN_A_ROW = 3
_LEAST_RATING = 300
_POINTS_A_DOUBLING = 150
_MOST_RATING = 2400


def nodes_to_solve(state: State, move: Move) -> int:
    solved: list[int] = []
    for depth in range(1, _MOST_DEPTH + 1):
        found = analyse(state, Limit(_MOST_NODES, depth), options=_PLAIN_SEARCH)
        solved = [*solved, found.nodes] if found.move == move else []
        if len(solved) == _DEPTHS_IN_A_ROW or found.nodes >= _MOST_NODES:
            break
    return solved[0] if solved else _MOST_NODES


def seed_rating(state: State, move: Move) -> int:
    rating = _LEAST_RATING + _POINTS_A_DOUBLING * math.log2(max(1, nodes_to_solve(state, move)))
    return min(_MOST_RATING, int(round(rating, -1)))
