"""The courses' lessons, in which the learner has the first mover's pieces. See docs/course.md."""

import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.engine import DEFAULT_RULESET, Position, Ruleset
from games.study.learn.course.judging import Goal, Step
from games.study.learn.exercises import Words, worded

_DATA = Path(__file__).parents[1] / "data" / "course"


@dataclass(frozen=True)
class Lesson:
    slug: str
    ruleset: Ruleset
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
    def position(self) -> Position:
        """For its picture."""
        return self.steps[0].start().state.position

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


@dataclass(frozen=True)
class Course:
    """Lessons that are counted together: the main course, or what differs in one national game."""

    ruleset: Ruleset
    units: list[Unit]

    @property
    def is_main(self) -> bool:
        return self.ruleset is DEFAULT_RULESET

    @property
    def title(self) -> Words:
        """Of a national game's course, which is a single unit."""
        return self.units[0].title

    @property
    def url(self) -> str:
        return reverse("learn", query={"ruleset": self.ruleset})

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for unit in self.units for lesson in unit.lessons]

    def unit_of(self, lesson: Lesson) -> Unit:
        return next(unit for unit in self.units if lesson in unit.lessons)


@cache
def courses() -> list[Course]:
    """The main course comes first."""
    numbered = sorted(_DATA.glob("*.toml"))
    national = {ruleset: _DATA / "national" / f"{ruleset}.toml" for ruleset in Ruleset}
    return [
        Course(DEFAULT_RULESET, [_unit(path, DEFAULT_RULESET) for path in numbered]),
        *(Course(ruleset, [_unit(path, ruleset)]) for ruleset, path in national.items() if path.exists()),
    ]


def of(ruleset: str = DEFAULT_RULESET) -> Course:
    """The ruleset's own course, or else the main one."""
    return next((one for one in courses() if one.ruleset == ruleset), courses()[0])


@cache
def by_slug() -> dict[str, Lesson]:
    """The lessons of every course, in order."""
    return {lesson.slug: lesson for one in courses() for lesson in one.lessons}


def links_by_mistake(ruleset: str) -> dict[str, dict[str, str]]:
    """The lesson about each kind of mistake, where the ruleset's course has one."""
    lessons = of(ruleset).lessons
    return {kind: {"title": str(one.title), "url": one.url} for one in lessons for kind in one.mistakes}


def _unit(path: Path, usual: Ruleset) -> Unit:
    unit = tomllib.loads(path.read_text(encoding="utf-8"))
    ruleset = Ruleset(unit.get("ruleset", usual))
    lessons = [_lesson(ruleset, **lesson) for lesson in unit["lessons"]]
    return Unit(gettext_lazy(unit["title"]), lessons, unit["level"])


def _lesson(
    ruleset: Ruleset, slug: str, title: str, summary: str, steps: list[dict[str, Any]], **fields: Any
) -> Lesson:
    read = [_step(ruleset, **step) for step in steps]
    return Lesson(slug, ruleset, gettext_lazy(title), worded(summary, ruleset), read, **fields)


def _step(ruleset: Ruleset, goal: str, solution: str, then: Sequence[str] = (), **fields: Any) -> Step:
    for name in fields.keys() & {"task", "say", "praise", "miss"}:
        fields[name] = worded(fields[name], ruleset)
    for name in fields.keys() & {"to", "marks"}:
        fields[name] = [
            one if isinstance(one, int) else ruleset.lettered_squares[one] for one in fields[name]
        ]
    return Step(ruleset, Goal(goal), solution.split(), [worded(text, ruleset) for text in then], **fields)
