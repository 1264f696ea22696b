"""What the search thinks of one position."""

from typing import Any

from games.ai import perfect, tactics
from games.ai.analysis import FULL_STRENGTH, Limit, Line, Options, analyse
from games.ai.scores import Score
from games.engine import State

REVIEW_LIMIT = Limit(nodes=300_000)
_CAPTURE_LIMIT = Limit(nodes=5_000)
_STORED_TURNS = 12

# As JSON: the score's rank, and the line as text.
Stored = list[Any]


def examine(state: State, limit: Limit = REVIEW_LIMIT, options: Options = FULL_STRENGTH) -> Line:
    """The best line, which is empty if the game is over."""
    if state.outcome:
        return Line((), perfect.score(state))
    return settled(state, analyse(state, limit, options=options).lines[0], options)


def settled(state: State, found: Line, options: Options = FULL_STRENGTH) -> Line:
    # The search's line stops where the tablebase takes over, which may be in the middle of a trade.
    moves, end = list(found.moves), tactics.end_of(state, found.moves)
    while len(moves) < tactics.HORIZON and not tactics.is_settled(end):
        moves.append(analyse(end, _CAPTURE_LIMIT, options=options).move)
        end = end.after(moves[-1])
    return Line(tuple(moves), found.score)


def stored(finding: Line) -> Stored:
    return [finding.score.rank, " ".join(map(str, finding.moves[:_STORED_TURNS]))]


def restored(state: State, finding: Stored) -> Line:
    line = []
    for text in finding[1].split():
        line.append(state.find_move(text))
        state = state.after(line[-1])
    return Line(tuple(line), Score.from_rank(finding[0]))
