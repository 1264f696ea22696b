"""The shipped lessons. docs/course.md describes their files."""

import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from games.engine import Game


class Goal(StrEnum):
    # The referee judges these.
    MOVE = "move"
    NAMED = "named"
    MOST = "most"
    # The search judges these.
    SAFE = "safe"
    WIN = "win"
    QUICKEST = "quickest"
    TRADE = "trade"

    @property
    def needs_search(self) -> bool:
        return self not in (Goal.MOVE, Goal.NAMED, Goal.MOST)


@dataclass(frozen=True)
class Step:
    fen: str
    task: str
    say: str
    goal: Goal
    line: list[str]
    praise: str
    then: Sequence[str] = ()
    miss: str = ""
    to: Sequence[int] = ()
    marks: Sequence[int] = ()
    guided: bool = False
    ruleset: str = "american"
    draws: str = "tournament"
    quiet: int = 0

    def game(self, turns: int = 0) -> Game:
        game = Game(self.ruleset, self.draws, self.fen, self.quiet)
        for move in self.line[:turns]:
            game.play(move)
        return game


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    guide: str
    steps: list[Step]

    @property
    def key(self) -> str:
        """Stored with each learner who has finished it."""
        return f"lesson:{self.slug}"


@dataclass(frozen=True)
class Unit:
    title: str
    lessons: list[Lesson]
    # The AI level to play once the unit is done.
    level: int


@cache
def units() -> list[Unit]:
    paths = sorted((Path(__file__).parents[1] / "data" / "course").glob("*.toml"))
    written = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return [
        Unit(unit["title"], [_lesson(**one) for one in unit["lessons"]], unit["level"]) for unit in written
    ]


def _lesson(steps: list[dict[str, Any]], **fields: str) -> Lesson:
    return Lesson(steps=[_step(**step) for step in steps], **fields)


def _step(goal: str, line: str, **fields: Any) -> Step:
    return Step(goal=Goal(goal), line=line.split(), **fields)


@cache
def by_slug() -> dict[str, Lesson]:
    """In the order of the course."""
    return {lesson.slug: lesson for unit in units() for lesson in unit.lessons}


def unit_of(lesson: Lesson) -> Unit:
    return next(unit for unit in units() if lesson in unit.lessons)


def following(completed: Collection[str]) -> Lesson | None:
    """The first lesson that is not among these keys."""
    return next((lesson for lesson in by_slug().values() if lesson.key not in completed), None)
