"""The shipped puzzles."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import Game, Ruleset
from games.study.learn.exercises import played


class Theme(TextChoices):
    """The values are stored in the puzzle files, and appear in links."""

    BEST_CAPTURE = "best-capture", _("Best capture")
    TWO_FOR_ONE = "two-for-one", _("Two-for-one")
    THREE_FOR_TWO = "three-for-two", _("Three-for-two")
    BREAKTHROUGH = "breakthrough", _("Breakthrough")
    BLOCKADE = "blockade", _("Blockade")
    COMBINATION = "combination", _("Combination")
    DEFENCE = "defence", _("Defence")


class Grade(TextChoices):
    EASY = "easy", pgettext_lazy("puzzle", "Easy")
    MEDIUM = "medium", pgettext_lazy("puzzle", "Medium")
    HARD = "hard", pgettext_lazy("puzzle", "Hard")


_LEAST_SEED_RATING = {Grade.EASY: 0, Grade.MEDIUM: 1000, Grade.HARD: 1500}


@dataclass(frozen=True)
class Puzzle:
    ruleset: Ruleset
    fen: str
    solution: list[str]
    theme: Theme
    seed_rating: int

    @cached_property
    def id(self) -> str:
        """From the position, so that saved progress outlives a new mining."""
        return puzzle_id(self.ruleset, self.fen)

    @property
    def grade(self) -> Grade:
        return [grade for grade, least in _LEAST_SEED_RATING.items() if self.seed_rating >= least][-1]

    def game(self, turns: int = 0) -> Game:
        return played(Game(self.ruleset, "tournament", self.fen), self.solution[:turns])


def puzzle_id(ruleset: Ruleset, fen: str) -> str:
    return hashlib.sha256(f"{ruleset} {fen}".encode()).hexdigest()[:8]


def data_path(ruleset: Ruleset) -> Path:
    return Path(__file__).parents[1] / "data" / f"puzzles-{ruleset}.json"


@cache
def rulesets() -> list[Ruleset]:
    """Those that have puzzles."""
    return [ruleset for ruleset in Ruleset if data_path(ruleset).exists()]


def ruleset_for(asked: str | None) -> Ruleset:
    return next((ruleset for ruleset in rulesets() if ruleset == asked), rulesets()[0])


@cache
def of_ruleset(ruleset: Ruleset) -> list[Puzzle]:
    """From easy to hard."""
    stored = json.loads(data_path(ruleset).read_text(encoding="utf-8")) if ruleset in rulesets() else []
    puzzles = [
        Puzzle(ruleset, fen, line.split(), Theme(theme), rating) for fen, line, theme, rating in stored
    ]
    return sorted(puzzles, key=lambda puzzle: (puzzle.seed_rating, puzzle.id))


def save(ruleset: Ruleset, puzzles: Sequence[Puzzle]) -> None:
    rows = [[one.fen, " ".join(one.solution), one.theme, one.seed_rating] for one in puzzles]
    lines = ",\n".join(map(json.dumps, sorted(rows)))
    data_path(ruleset).write_text(f"[\n{lines}\n]\n", encoding="utf-8")


@cache
def by_id() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for ruleset in Ruleset for puzzle in of_ruleset(ruleset)}


def of_the_day(ruleset: Ruleset, day: date) -> Puzzle:
    order = _daily_order(ruleset)
    return order[day.toordinal() % len(order)]


@cache
def _daily_order(ruleset: Ruleset) -> list[Puzzle]:
    """Everyone gets the same one, so it is neither a single move nor hard."""
    fitting = [one for one in of_ruleset(ruleset) if len(one.solution) > 1 and one.grade is not Grade.HARD]
    return random.Random(0).sample(fitting, len(fitting))
