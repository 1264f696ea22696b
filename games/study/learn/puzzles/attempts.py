"""A visitor's puzzle record."""

import random
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.identity.visitors import Visitor
from games.study.learn import learners
from games.study.learn.exercises import Result
from games.study.learn.puzzles import ratings
from games.study.learn.puzzles.judging import Puzzle
from games.study.models import Attempt, Learner
from games.study.models.learning import FIRST_RATING

# Next chooses among this many, so that two solvers of one level do not get the same series.
_CHOICES = 12


@dataclass(frozen=True)
class PuzzleRecord:
    tried: frozenset[str] = frozenset()
    finished: frozenset[str] = frozenset()
    solved: int = 0
    streak: int = 0
    rating: int | None = None

    @classmethod
    def of(cls, learner: Learner | None) -> Self:
        if not learner:
            return cls()
        attempts = learner.attempts.order_by("-at").values_list("puzzle", "finished", "unaided")
        unaided = [is_unaided for puzzle, is_finished, is_unaided in attempts]
        return cls(
            tried=frozenset(puzzle for puzzle, *rest in attempts),
            finished=frozenset(puzzle for puzzle, is_finished, is_unaided in attempts if is_finished),
            solved=sum(unaided),
            streak=len(list(takewhile(bool, unaided))),
            rating=learner.puzzle_rating,
        )

    def in_words(self, change: int = 0) -> str:
        if self.rating is None and not self.tried:
            return _("Solve a puzzle to get a rating.")
        figure = f"{self.rating} ({change:+})".replace("-", "−") if change else self.rating
        labels = (
            _("No rating yet") if self.rating is None else _("Your rating: {rating}").format(rating=figure),
            ngettext("{count} in a row", "{count} in a row", self.streak).format(count=self.streak),
            ngettext("{count} solved", "{count} solved", self.solved).format(count=self.solved),
        )
        return " · ".join(labels)

    def choose(self, fitting: list[Puzzle]) -> Puzzle:
        """One near the solver's rating: a new one if any is left."""
        untried = [one for one in fitting if one.id not in self.tried] or fitting
        return random.choice(
            ratings.nearest(untried, FIRST_RATING if self.rating is None else self.rating, _CHOICES)
        )


def record(learner: Learner, puzzle: Puzzle, result: Result) -> None:
    """Only the first time through counts, so a puzzle cannot be repeated for the streak or the rating."""
    is_solved = result is Result.SOLVED
    first = {"finished": is_solved, "unaided": is_solved, "at": timezone.now()}
    attempt, is_first = learner.attempts.get_or_create(puzzle=puzzle.id, defaults=first)
    # A rating begins with a move. After that a look counts as a miss, or looking would dodge every loss.
    if is_first and (learner.rated_at or result in (Result.SOLVED, Result.WRONG)):
        ratings.rate(learner, puzzle, solved=is_solved)
    elif is_solved and not attempt.finished:
        Attempt.objects.filter(pk=attempt.pk).update(finished=True)


def record_analysis(player: Visitor, puzzle: Puzzle) -> None:
    if not Attempt.objects.filter(learner__in=Learner.objects.owned_by(player), puzzle=puzzle.id).exists():
        with transaction.atomic():
            record(learners.lock(player), puzzle, Result.HINT)
