"""Takes what was done offline into a learner's record. Taking a result again changes nothing."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from operator import call
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import MoveError
from games.errors import RefusedError
from games.study.learn import course, learners, puzzles
from games.study.learn.course import Lesson, completions
from games.study.learn.exercises import LineExercise, Result
from games.study.learn.puzzles import attempts
from games.study.learn.puzzles.judging import Puzzle
from games.study.models import Learner

MOST_AT_ONCE = 100
# An older result is taken, but its day does not count for the streak.
OLDEST = timedelta(days=30)


@dataclass(frozen=True)
class Checked:
    exercise: Puzzle | tuple[Lesson, int]
    is_solved: bool
    is_helped: bool
    at: datetime
    day: date


class _ResultForm(forms.Form):
    puzzle = forms.CharField(max_length=12, required=False)
    lesson = forms.CharField(max_length=80, required=False)
    step = forms.IntegerField(min_value=1, required=False)
    # Up to the move that solved it, and empty if none did.
    moves = forms.CharField(max_length=400, required=False)
    helped = forms.BooleanField(required=False)
    at = forms.DateTimeField()
    day = forms.DateField(input_formats=["%Y-%m-%d"])


def check(sent: Any) -> Checked | None:
    """None unless it is of an exercise of this site, and its moves solve that."""
    is_flat = isinstance(sent, dict) and all(isinstance(value, str | int) for value in sent.values())
    if not (is_flat and (form := _ResultForm({name: str(value) for name, value in sent.items()})).is_valid()):
        return None
    data = form.cleaned_data
    moves, lesson = data["moves"].split(), course.by_slug().get(data["lesson"])
    exercise: Puzzle | tuple[Lesson, int]
    if puzzle := puzzles.by_id().get(data["puzzle"]):
        exercise, is_true = puzzle, _solves(puzzle, moves) if moves else data["helped"]
    elif lesson and (number := data["step"]) in lesson.step_keys:
        exercise, is_true = (lesson, number), bool(moves) and _solves(lesson.steps[number - 1], moves)
    else:
        return None
    return Checked(exercise, bool(moves), data["helped"], data["at"], data["day"]) if is_true else None


def _solves(exercise: LineExercise, moves: list[str]) -> bool:
    try:
        game = exercise.game(moves[:-1])
        return exercise.answer(game, game.state.find_move(moves[-1]), call).result is Result.SOLVED
    except (RefusedError, MoveError):
        return False


@transaction.atomic
def take(visitor: Visitor, results: list[Checked], time_zone: str) -> None:
    learner, now = learners.lock(visitor, time_zone), timezone.now()
    for result in sorted(results, key=lambda one: one.at):
        if isinstance(result.exercise, Puzzle):
            at = min(max(result.at, now - OLDEST), now)
            attempts.record_unrated(
                learner, result.exercise, at, is_solved=result.is_solved, is_helped=result.is_helped
            )
        else:
            completions.record(learner, *result.exercise)
    _count_days(learner, {result.day for result in results if result.is_solved})


def _count_days(learner: Learner, days: set[date]) -> None:
    # After a flight to the west, or by a fast clock, a day may be still to come.
    recent = {min(day, learner.today) for day in days if day >= learner.today - OLDEST}
    learners.count_days(learner, recent)
