"""What a search finds."""

from collections.abc import Callable
from dataclasses import dataclass

from games.ai.scores import Score
from games.engine import Move


@dataclass(frozen=True)
class Line:
    """The best play found after its first move, and the score for the side that makes that move."""

    moves: tuple[Move, ...]
    score: Score


@dataclass(frozen=True)
class Analysis:
    lines: tuple[Line, ...]  # The best comes first.
    depth: int
    nodes: int

    @property
    def line(self) -> tuple[Move, ...]:
        return self.lines[0].moves

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def score(self) -> Score:
        return self.lines[0].score


# Told what has been found so far, after each depth.
Report = Callable[[Analysis], None]
