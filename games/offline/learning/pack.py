"""What a visitor's browser keeps of their own: puzzles to solve, and their record so far."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.engine import Ruleset
from games.study.learn import puzzles, sheets
from games.study.learn.progress import Progress
from games.study.learn.puzzles.attempts import PuzzleRecord

PUZZLES = 50
# Puzzles of the day, from yesterday's on, since the browser's date may be behind the server's.
DAYS = 8


def of(progress: Progress, ruleset: Ruleset, *, opened: str, held: Collection[str]) -> dict[str, Any]:
    """`opened` is the puzzle in view. Those that the browser has `held` are named, but not sent."""
    record, learner = PuzzleRecord(progress.learner), progress.learner
    days = [progress.today + timedelta(days=offset - 1) for offset in range(DAYS)]
    daily = {day.isoformat(): puzzles.of_the_day(ruleset, day).id for day in days}
    nearest = [one.id for one in record.nearest(puzzles.of_ruleset(ruleset))[:PUZZLES]]
    wanted = dict.fromkeys([*nearest, *daily.values(), *({opened} & puzzles.by_id().keys())])
    return {
        "ruleset": ruleset,
        "nearest": nearest,
        "daily": daily,
        "puzzles": {one: None if one in held else _describe(one) for one in wanted},
        "record": {
            "completed": sorted(key for key in progress.completed if key.startswith("lesson:")),
            "tried": [one for one in wanted if one in record.tried],
            "finished": [one for one in wanted if one in record.finished],
            "in_a_row": record.streak,
            "solved": record.solved,
            "streak": learner.streak if learner else 0,
            "last_day": learner and learner.last_day,
        },
    }


@sheets.cached_for_readers(600)
def _describe(puzzle_id: str) -> dict[str, Any]:
    puzzle = puzzles.by_id()[puzzle_id]
    return {
        "theme": puzzle.theme,
        "grade": puzzle.grade,
        "facts": f"{_(puzzle.ruleset.label)} · {puzzle.grade.label}",
        "stage": puzzle.stage(puzzle.url) | {"puzzle": puzzle.id, "sheet": sheets.of(puzzle)},
    }
