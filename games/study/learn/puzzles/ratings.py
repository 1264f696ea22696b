"""A first try at a puzzle is a Glicko-2 game between the solver and the puzzle."""

from dataclasses import asdict, replace
from datetime import timedelta

from django.utils import timezone

from accounts import glicko
from games.study.learn.puzzles.judging import Puzzle
from games.study.models import Learner, PuzzleRating

_SEED_DEVIATION = 150
# Anyone can be a new guest, so no crowd of them may carry a puzzle further than this from its seed.
_MOST_DRIFT = 400


def rate(learner: Learner, puzzle: Puzzle, *, solved: bool) -> None:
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


def of_puzzle(puzzle: Puzzle) -> int:
    stored = PuzzleRating.objects.filter(puzzle=puzzle.id).values_list("rating", flat=True).first()
    return puzzle.seed_rating if stored is None else round(stored)


def nearest(puzzles: list[Puzzle], rating: float, count: int) -> list[Puzzle]:
    stored = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    return sorted(puzzles, key=lambda one: abs(stored.get(one.id, one.seed_rating) - rating))[:count]
