"""The shipped puzzles."""

import hashlib
import json
import random
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from pathlib import Path

from games.engine import Game, Ruleset


class Theme(StrEnum):
    """The values are stored in the puzzle files, and appear in links."""

    TWO_FOR_ONE = "two-for-one"
    THREE_FOR_TWO = "three-for-two"
    BREAKTHROUGH = "breakthrough"
    BLOCKADE = "blockade"


THEMES = tuple(Theme)
GRADES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Puzzle:
    ruleset: Ruleset
    fen: str
    solution: list[str]
    theme: Theme
    grade: str

    @property
    def id(self) -> str:
        """From the position, so that saved progress outlives a new mining."""
        return hashlib.sha256(f"{self.ruleset} {self.fen}".encode()).hexdigest()[:8]

    def game(self, turns: int = 0) -> Game:
        game = Game(self.ruleset, "tournament", self.fen)
        for move in self.solution[:turns]:
            game.play(move)
        return game


def data_path(ruleset: Ruleset) -> Path:
    return Path(__file__).parents[1] / "data" / f"puzzles-{ruleset}.json"


@cache
def of_ruleset(ruleset: Ruleset) -> list[Puzzle]:
    """From easy to hard."""
    stored = json.loads(data_path(ruleset).read_text(encoding="utf-8"))
    puzzles = [Puzzle(ruleset, fen, line.split(), Theme(theme), grade) for fen, line, theme, grade in stored]
    return sorted(puzzles, key=lambda puzzle: (GRADES.index(puzzle.grade), puzzle.id))


@cache
def by_id() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for ruleset in Ruleset for puzzle in of_ruleset(ruleset)}


def of_the_day(ruleset: Ruleset, day: date) -> Puzzle:
    order = random.Random(0).sample(of_ruleset(ruleset), len(of_ruleset(ruleset)))
    return order[day.toordinal() % len(order)]
