"""The course's lessons, in which the learner has the first mover's pieces. See docs/course.md."""

import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.engine import DEFAULT_RULESET, Ruleset
from games.study.learn.course.judging import Goal, Step
from games.study.learn.exercises import Words, worded


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: Words
    summary: Words
    steps: list[Step]
    guide: str
    # The kinds of mistake for which a review links here.
    mistakes: Sequence[str] = ()

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.slug])

    @property
    def key(self) -> str:
        """Stored with each learner who has finished it."""
        return f"lesson:{self.slug}"

    @property
    def step_keys(self) -> dict[int, str]:
        """By number. Each is stored until the lesson's own key takes the place of them all."""
        return {number: f"{self.key}:{number}" for number in range(1, len(self.steps) + 1)}

    def first_unsolved(self, completed: Collection[str]) -> int | None:
        unsolved = (number for number, key in self.step_keys.items() if key not in completed)
        return None if self.key in completed else next(unsolved, None)


@dataclass(frozen=True)
class Unit:
    title: Words
    lessons: list[Lesson]
    # The AI level to play once the unit is done.
    level: int


@cache
def units() -> list[Unit]:
    paths = sorted((Path(__file__).parents[1] / "data" / "course").glob("*.toml"))
    read = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return [
        Unit(gettext_lazy(unit["title"]), [_lesson(**one) for one in unit["lessons"]], unit["level"])
        for unit in read
    ]


def _lesson(slug: str, title: str, summary: str, steps: list[dict[str, Any]], **fields: Any) -> Lesson:
    read = [_step(**step) for step in steps]
    return Lesson(slug, gettext_lazy(title), worded(summary, read[0].ruleset), read, **fields)


def _step(
    goal: str, solution: str, ruleset: str = DEFAULT_RULESET, then: Sequence[str] = (), **fields: Any
) -> Step:
    rules = Ruleset(ruleset)
    for name in fields.keys() & {"task", "say", "praise", "miss"}:
        fields[name] = worded(fields[name], rules)
    return Step(rules, Goal(goal), solution.split(), [worded(text, rules) for text in then], **fields)


@cache
def by_slug() -> dict[str, Lesson]:
    """In the order of the course."""
    return {lesson.slug: lesson for unit in units() for lesson in unit.lessons}


def unit_of(lesson: Lesson) -> Unit:
    return next(unit for unit in units() if lesson in unit.lessons)


def links_by_mistake(ruleset: str) -> dict[str, dict[str, str]]:
    """The lesson about each kind of mistake. There are none for rules that the course does not teach."""
    lessons = by_slug().values()
    if not any(step.ruleset == ruleset for lesson in lessons for step in lesson.steps):
        return {}
    return {kind: {"title": str(one.title), "url": one.url} for one in lessons for kind in one.mistakes}
