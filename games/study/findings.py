"""What the search thinks of one position."""

from games.ai import perfect
from games.ai.analysis import Limit, Line, analyse
from games.engine import State

REVIEW_LIMIT = Limit(nodes=300_000)


def examine(state: State, limit: Limit = REVIEW_LIMIT) -> Line:
    """The best line, which is empty if the game is over."""
    if state.outcome:
        return Line((), perfect.score(state))
    return analyse(state, limit).lines[0]
