"""What a position is worth to the side to move.

The kernels work with one integer, its rank: hundredths of a man, and beyond them the forced results.
Everything else gets a `Score`.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

MAN = 100
STEPPING_KING = 135
FLYING_KING = 250
# A win in n turns ranks WIN - n, so the search prefers the quickest win and the slowest loss.
WIN = 30_000
# A win of unknown length ranks PROVEN, less the turns until the tablebase is reached.
PROVEN = 25_000
DECIDED = 20_000
INFINITY = 32_000

# A value of this size stands for an expected result of tanh(1).
SCALE = 120


class Result(IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1


class Score:
    """A `Value`, a `Proven` result or a `ResultIn` some turns. Scores compare, and `-` changes sides."""

    @property
    def rank(self) -> int:
        raise NotImplementedError

    @staticmethod
    def from_rank(rank: int) -> "Score":
        """A rank of 0 is an even `Value`: it cannot say that a draw is proven."""
        if abs(rank) < DECIDED:
            return Value(rank)
        result = Result.WIN if rank > 0 else Result.LOSS
        return ResultIn(result, WIN - abs(rank)) if abs(rank) > PROVEN else Proven(result)

    @property
    def is_win(self) -> bool:
        return self.rank > DECIDED

    @property
    def is_loss(self) -> bool:
        return self.rank < -DECIDED

    @property
    def expected_result(self) -> float:
        """From -1 for a sure loss to 1 for a sure win. A second extra piece matters less than the first."""
        return math.tanh(self.rank / SCALE)

    def __neg__(self) -> "Score":
        return Score.from_rank(-self.rank) if self.rank else self

    def __lt__(self, other: "Score") -> bool:
        return self.rank < other.rank

    def __le__(self, other: "Score") -> bool:
        return self.rank <= other.rank


@dataclass(frozen=True)
class Value(Score):
    """An estimate, in hundredths of a man."""

    points: int

    @property
    def rank(self) -> int:
        return self.points


@dataclass(frozen=True)
class Proven(Score):
    """The result with best play, from the tablebase."""

    result: Result

    @property
    def rank(self) -> int:
        return self.result * PROVEN


@dataclass(frozen=True)
class ResultIn(Score):
    """A win or a loss with best play, after this many turns of both sides."""

    result: Result
    turns: int

    @property
    def rank(self) -> int:
        return self.result * (WIN - self.turns)
