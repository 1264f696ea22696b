"""A visitor's puzzle record."""

import random
from dataclasses import dataclass
from itertools import takewhile

from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.study.learn import learners
from games.study.learn.exercises import Result
from games.study.learn.puzzles import ratings
from games.study.learn.puzzles.catalogue import Puzzle
from games.study.learn.puzzles.sentences import Say
from games.study.models import Attempt, Learner
from games.study.models.learning import FIRST_RATING

# Next chooses among this many, so that two solvers of one level do not get the same series.
_CHOICES = 12


@dataclass(frozen=True)
class Progress:
    tried: frozenset[str]
    finished: frozenset[str]
    solved: int
    streak: int
    rating: int | None

    def in_words(self, change: int = 0) -> str:
        if self.rating is None:
            return Say.NO_RATING_YET(streak=self.streak, solved=self.solved) if self.tried else Say.UNRATED()
        signed = f" ({change:+})".replace("-", "−") if change else ""
        return Say.PROGRESS(rating=self.rating, change=signed, streak=self.streak, solved=self.solved)


def progress_of(visitor: Visitor) -> Progress:
    attempts = list(
        Attempt.objects.owned_by(visitor).order_by("-at").values_list("puzzle", "finished", "unaided")
    )
    unaided = [is_unaided for _, _, is_unaided in attempts]
    return Progress(
        tried=frozenset(puzzle for puzzle, _, _ in attempts),
        finished=frozenset(puzzle for puzzle, is_finished, _ in attempts if is_finished),
        solved=sum(unaided),
        streak=len(list(takewhile(bool, unaided))),
        rating=learners.puzzle_rating(learners.find(visitor)),
    )


def note(learner: Learner, puzzle: Puzzle, result: Result) -> None:
    """Only the first time through counts, so a puzzle cannot be repeated for the streak or the rating."""
    owner = {"user_id": learner.user_id, "guest": learner.guest}
    is_solved = result is Result.SOLVED
    first = {"finished": is_solved, "unaided": is_solved, "at": timezone.now()}
    attempt, is_first = Attempt.objects.get_or_create(puzzle=puzzle.id, defaults=first, **owner)
    # A rating begins with a move. After that a look counts as a miss, or looking would dodge every loss.
    if is_first and (learner.rated_at or result in (Result.SOLVED, Result.WRONG)):
        ratings.rate(learner, puzzle, solved=is_solved)
    elif is_solved and not attempt.finished:
        Attempt.objects.filter(pk=attempt.pk).update(finished=True)


def note_analysis(player: Visitor, puzzle: Puzzle) -> None:
    """The engine's line gives the answer away, so it counts as a hint."""
    if not Attempt.objects.owned_by(player).filter(puzzle=puzzle.id).exists():
        with transaction.atomic():
            note(learners.lock(player), puzzle, Result.HINT)


def choose(progress: Progress, fitting: list[Puzzle]) -> Puzzle:
    """One near the solver's rating: a new one if any is left."""
    untried = [one for one in fitting if one.id not in progress.tried] or fitting
    rating = FIRST_RATING if progress.rating is None else progress.rating
    return random.choice(ratings.nearest(untried, rating, _CHOICES))
