"""Where a visitor stands in their learning, and what they might do next. It stores nothing."""

from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Ruleset
from games.models import Seat
from games.study.learn import course, learners, puzzles
from games.study.learn.practice import trends
from games.study.models import Attempt, Learner

# Someone who has played this many games, and no lesson, is not sent to learn the moves.
_GAMES_OF_A_BEGINNER = 3


@dataclass(frozen=True)
class Suggestion:
    words: str
    short: str
    url: str


@dataclass(frozen=True)
class Standing:
    visitor: Visitor
    learner: Learner | None

    @cached_property
    def completed(self) -> set[str]:
        return learners.completed(self.learner)

    @property
    def lessons_done(self) -> int:
        return sum(lesson.key in self.completed for lesson in course.by_slug().values())

    @property
    def lessons(self) -> int:
        return len(course.by_slug())

    @property
    def next_lesson(self) -> course.Lesson | None:
        return course.following(self.completed)

    @cached_property
    def due(self) -> int:
        return self.learner.mistakes.filter(due_at__lte=timezone.now()).count() if self.learner else 0

    @property
    def streak(self) -> int:
        return self.learner.current_streak if self.learner else 0

    @property
    def puzzle_rating(self) -> int | None:
        return learners.puzzle_rating(self.learner)

    @cached_property
    def trends(self) -> trends.Trends:
        return trends.trends_of(self.learner) if self.learner else trends.Trends()

    def suggestion(self, ruleset: str) -> Suggestion | None:
        """Nothing for a newcomer."""
        if self.due:
            return Suggestion(
                f"practise {self.due} mistake{pluralize(self.due)}", "Practice", reverse("practice")
            )
        attempts = Attempt.objects.owned_by(self.visitor)
        if (lesson := self.next_lesson) and (self.lessons_done or (self.streak and not attempts.exists())):
            return Suggestion(lesson.title, "Lesson", reverse("lesson", args=[lesson.slug]))
        seats = Seat.objects.owned_by(self.visitor).filter(match__continues=None)
        games = seats.values("match_id").distinct()[:_GAMES_OF_A_BEGINNER]
        if not (self.lessons_done or attempts.exists() or games.count() == _GAMES_OF_A_BEGINNER):
            return None
        daily = puzzles.of_the_day(Ruleset(ruleset), learners.today(self.learner))
        if attempts.filter(puzzle=daily.id, finished=True).exists():
            return Suggestion("another puzzle", "Puzzle", reverse("next-puzzle", query={"ruleset": ruleset}))
        return Suggestion("today’s puzzle", "Puzzle", reverse("puzzles", query={"ruleset": ruleset}))


def of(visitor: Visitor) -> Standing:
    return Standing(visitor, learners.find(visitor))
