"""What the server tells the page of a puzzle or a drill after each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.engine import Game, Move


@dataclass(frozen=True)
class Step:
    """`game` has the moves that stand, the reply included. A wrong move is not among them."""

    game: Game
    headline: str
    detail: str = ""
    tone: str = ""
    finished: bool = False
    arrow: Move | None = None
    marks: Sequence[int] = ()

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
