"""What the search thinks of one position."""

from dataclasses import dataclass, replace
from typing import Any

from games.ai import perfect, tactics
from games.ai.analysis import FULL_STRENGTH, Limit, Line, Options, analyse
from games.ai.scores import Score
from games.engine import Draws, State

REVIEW_LIMIT = Limit(nodes=300_000)
_CAPTURE_LIMIT = Limit(nodes=5_000)
_UNHURRIED_LIMIT = Limit(nodes=100_000)
_STORED_TURNS = 12
# The expected result of a side that is as good as sure to win: about a man and a half ahead.
WINNING = 0.85

# As JSON: the score's rank, the line as text, and for a `Finding` the rank of its unhurried score.
Stored = list[Any]


@dataclass(frozen=True)
class Finding(Line):
    """`score` follows the game's draw rule. `unhurried` says who would win if that rule left them time."""

    unhurried: Score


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


def with_unhurried(state: State, best: Line) -> Finding:
    """A draw rule only pulls a score toward level, so a decided position needs no second search."""
    unhurried, score = replace(state, draws=Draws.TOURNAMENT, quiet=0, seen=()), best.score
    is_decided = state.outcome or abs(score.expected_result) >= WINNING
    if state.draws.quiet_limit and unhurried != state and not is_decided:
        score = max(score, analyse(unhurried, _UNHURRIED_LIMIT).score, key=lambda one: abs(one.rank))
    return Finding(best.moves, best.score, score)


def examine_for_review(state: State) -> Finding:
    return with_unhurried(state, examine(state))


def lead_in(line: Line) -> float:
    """The expected result of the side to move, with no help from the draw rule if that is known."""
    return (line.unhurried if isinstance(line, Finding) else line.score).expected_result


def stored(finding: Line) -> Stored:
    line = [finding.score.rank, " ".join(map(str, finding.moves[:_STORED_TURNS]))]
    return [*line, finding.unhurried.rank] if isinstance(finding, Finding) else line


def restored(state: State, finding: Stored) -> Line:
    rank, moves, *unhurried = finding
    line = []
    for text in moves.split():
        line.append(state.find_move(text))
        state = state.after(line[-1])
    if unhurried:
        return Finding(tuple(line), Score.from_rank(rank), Score.from_rank(*unhurried))
    return Line(tuple(line), Score.from_rank(rank))
