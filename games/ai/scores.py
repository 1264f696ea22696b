"""What a position is worth to the side to move.

The kernels work with one integer, its rank: hundredths of a man, and beyond them the forced results.
Everything else gets a `Score`, which is that integer and also says how much is known.
"""

import math
from enum import IntEnum
from typing import Self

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

    def __repr__(self) -> str:
        return f"Result.{self.name}"


class Score(int):
    """A `Value`, a `Proven` result or a `ResultIn` some turns. `-` changes sides."""

    __match_args__ = ("result", "turns")
    # With best play. Each is None unless it is known.
    result: Result | None = None
    turns: int | None = None

    @staticmethod
    def from_rank(rank: int) -> "Score":
        """A rank of 0 is an even `Value`: it cannot say that a draw is proven."""
        if abs(rank) < DECIDED:
            return Value(rank)
        result = Result.WIN if rank > 0 else Result.LOSS
        return ResultIn(result, WIN - abs(rank)) if abs(rank) > PROVEN else Proven(result)

    @property
    def is_win(self) -> bool:
        return self > DECIDED

    @property
    def is_loss(self) -> bool:
        return self < -DECIDED

    @property
    def expected_result(self) -> float:
        """From -1 for a sure loss to 1 for a sure win. A second extra piece matters less than the first."""
        return math.tanh(self / SCALE)

    def __neg__(self) -> "Score":
        return Score.from_rank(-int(self)) if self else self

    def __eq__(self, other: object) -> bool:
        """An even estimate is not a proven draw, though both are 0."""
        return int(self) == other if not isinstance(other, Score) else self._facts() == other._facts()

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__

    def __str__(self) -> str:
        return str(int(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.__getnewargs__()))})"

    def _facts(self) -> tuple[int, Result | None]:
        return int(self), self.result


class Value(Score):
    """An estimate, in hundredths of a man."""


class Proven(Score):
    """The result with best play, from the tablebase."""

    result: Result

    def __new__(cls, result: Result) -> Self:
        score = super().__new__(cls, result * PROVEN)
        score.result = result
        return score

    def __getnewargs__(self) -> tuple[Result]:
        return (self.result,)


class ResultIn(Score):
    """A win or a loss with best play, after this many turns of both sides."""

    result: Result
    turns: int

    def __new__(cls, result: Result, turns: int) -> Self:
        score = super().__new__(cls, result * (WIN - turns))
        score.result, score.turns = result, turns
        return score

    def __getnewargs__(self) -> tuple[Result, int]:  # type: ignore[override]
        return self.result, self.turns
