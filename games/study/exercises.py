"""What the server tells the page of a puzzle or a drill after each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from games.engine import Game, Move


class Result(Enum):
    PROMPT = auto()
    HINT = auto()
    CORRECT = auto()
    WRONG = auto()
    SOLVED = auto()
    FAILED = auto()
    REVEALED = auto()


_TONES = {
    Result.CORRECT: "good",
    Result.SOLVED: "good",
    Result.WRONG: "bad",
    Result.FAILED: "bad",
    Result.REVEALED: "calm",
}


@dataclass(frozen=True)
class Step:
    """`game` has the moves that stand, the reply included. A wrong move is not among them."""

    game: Game
    result: Result
    headline: str
    detail: str = ""
    arrow: Move | None = None
    marks: Sequence[int] = ()

    @property
    def tone(self) -> str:
        """How the page colours the words."""
        return _TONES.get(self.result, "")

    @property
    def finished(self) -> bool:
        return self.result in (Result.SOLVED, Result.FAILED, Result.REVEALED)

    def as_json(self) -> dict[str, Any]:
        return {
            "moves": [str(move) for move in self.game.moves],
            "legal": [] if self.finished else [str(move) for move in self.game.legal_moves()],
            "headline": self.headline,
            "detail": self.detail,
            "tone": self.tone,
            "finished": self.finished,
            "arrow": self.arrow and str(self.arrow),
            "marks": list(self.marks),
        }
