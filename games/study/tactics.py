"""Names what happens in a line of play."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.engine import Move, Reason, State

HORIZON = 9
_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_SCORE_SCALE = 120


def outlook(score: int) -> float:
    """A score as an expected result, from -1 to 1. A second extra piece matters less than the first."""
    return math.tanh(score / _SCORE_SCALE)


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def turns(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"


def pieces(count: int) -> str:
    return "a piece" if count == 1 else f"{in_words(count)} pieces"


@dataclass(frozen=True)
class Gain:
    """What the side that starts a line has given and taken when the dust settles."""

    given: int
    taken: int
    line: tuple[Move, ...]

    @property
    def is_shot(self) -> bool:
        return self.given > 0 and self.line[0].captured == ()

    @property
    def name(self) -> str:
        return f"{in_words(self.taken)}-for-{in_words(self.given)}"


def walk(state: State, line: Sequence[Move]) -> Iterator[tuple[int, State, State]]:
    """Each turn within the horizon, from 1, with the states before and after it."""
    for turn, move in enumerate(line[:HORIZON], start=1):
        before, state = state, state.after(move)
        yield turn, before, state


def is_settled(state: State) -> bool:
    return not (state.legal_moves and state.legal_moves[0].captured)


def material_gain(state: State, line: Sequence[Move], already_down: int = 0) -> Gain | None:
    """The first settled point at which the mover is up on the exchange, if it stays up."""
    found = None
    for turn, _, after in walk(state, line):
        if not is_settled(after):
            continue
        counts = [len(move.captured) for move in line[:turn]]
        given, taken = already_down + sum(counts[1::2]), sum(counts[::2])
        found = (found or Gain(given, taken, tuple(line[:turn]))) if taken > given else None
    return found


def crowning(state: State, line: Sequence[Move], *, by_mover: bool = True) -> tuple[Move, ...]:
    """The line up to that side's first new king; empty if it gets none."""
    for turn, before, after in walk(state, line):
        move = line[turn - 1]
        crowns = move.origin not in before.position.kings and move.target in after.position.kings
        if crowns and (turn % 2 == 1) == by_mover:
            return tuple(line[:turn])
    return ()


def blockade(state: State, line: Sequence[Move]) -> tuple[Move, ...]:
    """The line, if it ends with the mover's opponent blocked."""
    for turn, _, after in walk(state, line):
        if after.outcome and after.outcome.reason is Reason.BLOCKED and turn % 2:
            return tuple(line[:turn])
    return ()


def has_no_safe_move(state: State) -> bool:
    """Nothing is under attack, yet every move walks into a capture."""
    passed = State(state.ruleset, state.draws, replace(state.position, turn=state.turn.opponent))
    return is_settled(passed) and not any(is_settled(state.after(move)) for move in state.legal_moves)
