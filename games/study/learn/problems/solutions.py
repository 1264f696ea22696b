"""What a collection gives as a problem's solution. Its main line may be a game in which that was missed."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from games.engine.tree import Annotation, Line, without_shapes


class _Choice(NamedTuple):
    """A move, by its place in a line."""

    line: Line[str]
    at: int

    @property
    def move(self) -> str:
        return self.line.moves[self.at]

    @property
    def said(self) -> Annotation[str]:
        return self.line.annotations.get(self.at, Annotation())

    @property
    def comment(self) -> str:
        return without_shapes(self.said.comment)

    def is_marked(self, mark: str) -> bool:
        return mark in self.said.marks or 2 * mark in self.said.marks

    def with_alternatives(self) -> list["_Choice"]:
        starts = (_Choice(line, 0) for line in self.said.variations)
        return [self, *(choice for start in starts for choice in start.with_alternatives())]


@dataclass
class Solution:
    moves: list[str] = field(default_factory=list)
    # One for each move.
    comments: list[str] = field(default_factory=list)
    # By ply: the solver's moves that are marked as mistakes, each with its comment.
    mistakes: dict[int, dict[str, str]] = field(default_factory=dict)
    # False if it stops at a mistake for which no better move is given.
    is_whole: bool = True

    @classmethod
    def of(cls, line: Line[str]) -> Self:
        """It follows the line, but leaves it for a variation wherever the solver's move is a mistake."""
        solution, choice = cls(), _Choice(line, 0)
        while choice.at < len(choice.line.moves):
            if (ply := len(solution.moves)) % 2 == 0:
                choices = choice.with_alternatives()
                mistakes = {one.move: one.comment for one in reversed(choices) if one.is_marked("?")}
                solution.mistakes[ply] = mistakes
                if choice.is_marked("?"):
                    if not (better := [one for one in choices if one.move not in mistakes]):
                        solution.is_whole = False
                        break
                    choice = max(better, key=lambda one: one.is_marked("!"))
            solution.moves.append(choice.move)
            solution.comments.append(choice.comment)
            choice = _Choice(choice.line, choice.at + 1)
        return solution
