"""Which steps a learner has solved. A lesson is done when all of its steps are."""

from collections.abc import Collection

from games.study.learn import learners
from games.study.learn.course import catalogue
from games.study.learn.course.catalogue import Lesson
from games.study.learn.course.sentences import Say
from games.study.models import Learner


def _step_keys(lesson: Lesson) -> dict[int, str]:
    return {number: f"{lesson.key}:{number}" for number in range(1, len(lesson.steps) + 1)}


def first_unsolved(lesson: Lesson, completed: Collection[str]) -> int | None:
    """The step's number, from 1."""
    if lesson.key in completed:
        return None
    return next((number for number, key in _step_keys(lesson).items() if key not in completed), None)


def note_solved(learner: Learner, lesson: Lesson, number: int) -> None:
    """The lesson's key takes the place of its steps' keys."""
    keys = _step_keys(lesson)
    if first_unsolved(lesson, {*learners.completed(learner), keys[number]}):
        learner.completions.get_or_create(exercise=keys[number])
    else:
        learner.completions.get_or_create(exercise=lesson.key)
        learner.completions.filter(exercise__in=keys.values()).delete()


def finale(lesson: Lesson, completed: Collection[str]) -> str:
    """The heading after the lesson's last step. Lessons can be taken in any order."""
    if number := first_unsolved(lesson, completed):
        return Say.STEP_LEFT(number=number)
    if not catalogue.following(completed):
        return Say.COURSE_DONE()
    is_unit_done = all(one.key in completed for one in catalogue.unit_of(lesson).lessons)
    return Say.UNIT_DONE() if is_unit_done else Say.LESSON_DONE()
