"""What the search thinks of one position."""

import math
from dataclasses import dataclass

from games.ai.analysis import analyse
from games.ai.scores import WIN
from games.engine import Move, State

REVIEW_NODES = 300_000
_SCORE_SCALE = 120


@dataclass(frozen=True)
class Finding:
    """The score for the side to move, and the best line."""

    score: int
    line: tuple[Move, ...]


def examine(state: State, nodes: int = REVIEW_NODES) -> Finding:
    if state.outcome:
        return Finding(-WIN if state.outcome.winner else 0, ())
    found = analyse(state, nodes=nodes)
    return Finding(found.score, found.line)


def expected_result(score: int) -> float:
    """From -1 for a sure loss to 1 for a sure win. A second extra piece matters less than the first."""
    return math.tanh(score / _SCORE_SCALE)
