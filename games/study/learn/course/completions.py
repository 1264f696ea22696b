"""A learner's finished steps and lessons."""

from games.study.learn.course import Lesson
from games.study.models import Learner


def record(learner: Learner, lesson: Lesson, number: int) -> int | None:
    """A lesson is done when all of its steps are. Gives the first step that is still to do."""
    keys = lesson.step_keys
    unsolved = lesson.first_unsolved({*learner.completions.values_list("exercise", flat=True), keys[number]})
    learner.completions.get_or_create(exercise=keys[number] if unsolved else lesson.key)
    if not unsolved:
        learner.completions.filter(exercise__in=keys.values()).delete()
    return unsolved
