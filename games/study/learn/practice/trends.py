"""Which kinds of mistake a learner makes less often than before."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from games.models import Match
from games.study.analysis.review.sentences import Kind
from games.study.learn import course
from games.study.models import Learner

FEWEST_GAMES = 4
_MOST_GAMES = 20


@dataclass(frozen=True)
class Trend:
    kind: Kind
    before: int
    now: int

    @property
    def lesson(self) -> course.Lesson:
        return next(lesson for lesson in course.by_slug().values() if self.kind in lesson.mistakes)


@dataclass(frozen=True)
class Trends:
    """The latest `games` reviewed games, against as many before them. It is 0 until there are enough."""

    games: int = 0
    rarer: tuple[Trend, ...] = ()
    commonest: Trend | None = None


def trends_of(learner: Learner) -> Trends:
    # A continuation repeats the moves of its original, and their mistakes.
    is_continuation = Exists(Match.objects.filter(id=OuterRef("match_id"), continues__isnull=False))
    games = learner.games.exclude(is_continuation).order_by("-played_at")
    counts = list(games.values_list("mistakes", flat=True)[:_MOST_GAMES])
    if len(counts) < FEWEST_GAMES:
        return Trends()
    half = len(counts) // 2

    def total(kind: Kind, start: int) -> int:
        return sum(game.get(kind, 0) for game in counts[start : start + half])

    every = [Trend(kind, total(kind, half), total(kind, 0)) for kind in Kind]
    rarer = sorted((one for one in every if one.now < one.before), key=lambda one: one.now - one.before)
    commonest = max(every, key=lambda one: one.now)
    return Trends(half, tuple(rarer), commonest if commonest.now else None)
