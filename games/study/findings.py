"""What the search thinks of one position."""

from games.ai import perfect
from games.ai.analysis import FULL_STRENGTH, Limit, Line, Options, analyse
from games.engine import State

REVIEW_LIMIT = Limit(nodes=300_000)


def examine(state: State, limit: Limit = REVIEW_LIMIT, options: Options = FULL_STRENGTH) -> Line:
    """The best line, which is empty if the game is over."""
    if state.outcome:
        return Line((), perfect.score(state))
    return analyse(state, limit, options=options).lines[0]
