"""What the search thinks of one position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from games.ai import perfect, tactics
from games.ai.analysis import FULL_STRENGTH, Limit, Line, Options, analyse_state
from games.ai.scores import Score
from games.engine import Draws, State

REVIEW_LIMIT = Limit(nodes=300_000)
_CAPTURE_LIMIT = Limit(nodes=5_000)
_UNHURRIED_LIMIT = Limit(nodes=100_000)
_STORED_TURNS = 12
# The expected result of a side that is as good as sure to win: about a man and a half ahead.
WINNING = 0.85

# A `Finding` as JSON: the score's rank, the line as text, and the rank of the unhurried score.
Stored = list[Any]
Found = TypeVar("Found")


class RunSearch(Protocol):
    """Runs a function that searches, behind the searches of live games."""

    def __call__(self, search: Callable[[], Found], /) -> Found: ...


@dataclass(frozen=True)
class Finding(Line):
    """`score` follows the game's draw rule. `unhurried` says who would win if that rule left them time."""

    unhurried: Score

    @property
    def lead(self) -> float:
        """The expected result of the side to move, with no help from the draw rule."""
        return self.unhurried.expected_result

    def stored(self) -> Stored:
        return [int(self.score), " ".join(map(str, self.moves[:_STORED_TURNS])), int(self.unhurried)]

    @classmethod
    def restored(cls, state: State, stored: Stored) -> Self:
        rank, moves, unhurried = stored
        line = []
        for text in moves.split():
            line.append(state.find_move(text))
            state = state.after(line[-1])
        return cls(tuple(line), Score.from_rank(rank), Score.from_rank(unhurried))


def examine(state: State, limit: Limit = REVIEW_LIMIT, options: Options = FULL_STRENGTH) -> Line:
    """The best line, which is empty if the game is over."""
    if state.outcome:
        return Line((), perfect.score(state))
    return settled(state, analyse_state(state, limit, options=options).lines[0], options)


def settled(state: State, found: Line, options: Options = FULL_STRENGTH) -> Line:
    # The search's line stops where the tablebase takes over, which may be in the middle of a trade.
    moves, end = list(found.moves), tactics.end_of(state, found.moves)
    while len(moves) < tactics.HORIZON and not tactics.is_settled(end):
        moves.append(analyse_state(end, _CAPTURE_LIMIT, options=options).move)
        end = end.after(moves[-1])
    return Line(tuple(moves), found.score)


def without_count(state: State) -> State:
    """The same position, with as much time to win as any draw rule gives."""
    return State(state.ruleset, Draws.TOURNAMENT, state.position)


def examine_for_review(state: State) -> Finding:
    best, unhurried = examine(state), without_count(state)
    score = best.score
    # A draw rule only pulls a score toward level, so a decided position needs no second search.
    is_decided = state.outcome or abs(score.expected_result) >= WINNING
    if state.quiet_limit and unhurried != state and not is_decided:
        score = max(score, analyse_state(unhurried, _UNHURRIED_LIMIT).score, key=abs)
    return Finding(best.moves, best.score, score)
