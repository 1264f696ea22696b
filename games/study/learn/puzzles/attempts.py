"""A visitor's puzzle record. A first try is a Glicko-2 game between the solver and the puzzle."""

import random
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from itertools import takewhile

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import glicko
from games.study.learn.exercises import Result
from games.study.learn.puzzles.judging import Puzzle
from games.study.models import Attempt, Learner, PuzzleRating
from games.study.models.learning import FIRST_RATING

# Next chooses among this many, so that two solvers of one level do not get the same series.
_CHOICES = 12
_SEED_DEVIATION = 150
# Anyone can be a new guest, so no crowd of them may carry a puzzle further than this from its seed.
_MOST_DRIFT = 400


class PuzzleRecord:
    def __init__(self, learner: Learner | None) -> None:
        attempts = learner.attempts.all() if learner else Attempt.objects.none()
        rows = attempts.order_by("-at").values_list("puzzle", "finished", "unaided", named=True)
        self.tried = {row.puzzle for row in rows}
        self.finished = {row.puzzle for row in rows if row.finished}
        self.solved = sum(row.unaided for row in rows)
        self.streak = len(list(takewhile(lambda row: row.unaided, rows)))
        self.rating = learner.puzzle_rating if learner else None

    def in_words(self, change: int = 0) -> str:
        if self.rating is None and not self.tried:
            return _("Solve a puzzle to get a rating.")
        figure = f"{self.rating} ({change:+})".replace("-", "−") if change else self.rating
        labels = (
            _("No rating yet") if self.rating is None else _("Your rating: {rating}").format(rating=figure),
            ngettext("{count} in a row", "{count} in a row", self.streak).format(count=self.streak),
            ngettext("{count} solved unaided", "{count} solved unaided", self.solved).format(
                count=self.solved
            ),
        )
        return " · ".join(labels)

    def choose(self, fitting: list[Puzzle]) -> Puzzle:
        """One near the solver's rating: a new one if any is left."""
        return random.choice(self.nearest(fitting)[:_CHOICES])

    def nearest(self, fitting: list[Puzzle]) -> list[Puzzle]:
        """The new ones if any are left, with the nearest to the solver's rating first."""
        untried = [one for one in fitting if one.id not in self.tried] or fitting
        own = FIRST_RATING if self.rating is None else self.rating
        stored = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
        return sorted(untried, key=lambda one: abs(stored.get(one.id, one.seed_rating) - own))


def record(learner: Learner, puzzle: Puzzle, result: Result) -> bool:
    """Whether it was the first try. Only that counts, so a puzzle cannot be repeated for the rating."""
    is_solved = result is Result.SOLVED
    is_first = record_unrated(learner, puzzle, timezone.now(), is_solved=is_solved, is_helped=not is_solved)
    # A rating begins with a move. After that a look counts as a miss, or looking would dodge every loss.
    if is_first and (learner.rated_at or result in (Result.SOLVED, Result.WRONG)):
        _rate(learner, puzzle, solved=is_solved)
    return is_first


def record_unrated(
    learner: Learner, puzzle: Puzzle, at: datetime, *, is_solved: bool, is_helped: bool
) -> bool:
    """Whether it was the first try. No later one is rated."""
    first = {"finished": is_solved, "unaided": is_solved and not is_helped, "at": at}
    attempt, is_first = learner.attempts.get_or_create(puzzle=puzzle.id, defaults=first)
    if is_solved and not attempt.finished:
        Attempt.objects.filter(pk=attempt.pk).update(finished=True)
    return is_first


def _rate(learner: Learner, puzzle: Puzzle, *, solved: bool) -> None:
    """Call it in the transaction that locked the learner."""
    seed = {"rating": puzzle.seed_rating, "deviation": _SEED_DEVIATION}
    row, _ = PuzzleRating.objects.select_for_update().get_or_create(puzzle=puzzle.id, defaults=seed)
    now = timezone.now()
    solver = learner.glicko.idle_for((now - (learner.rated_at or now)) / timedelta(days=1))
    rated = glicko.rate(row.glicko, [(solver, 1 - solved)], periods=0)
    drift = min(max(rated.rating - puzzle.seed_rating, -_MOST_DRIFT), _MOST_DRIFT)
    PuzzleRating.objects.filter(pk=row.pk).update(**asdict(replace(rated, rating=puzzle.seed_rating + drift)))
    learner.glicko, learner.rated_at = glicko.rate(solver, [(row.glicko, solved)], periods=0), now
    learner.save()


def rating_of(puzzle: Puzzle) -> int:
    stored = PuzzleRating.objects.filter(puzzle=puzzle.id).values_list("rating", flat=True).first()
    return puzzle.seed_rating if stored is None else round(stored)
