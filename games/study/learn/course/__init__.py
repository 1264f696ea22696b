"""The course: lessons that are played on the board. The learner is always Red."""

from games.study.learn.course.catalogue import Goal, Lesson, Step, Unit, by_slug, following, unit_of, units
from games.study.learn.course.judging import StepExercise

__all__ = ["Goal", "Lesson", "Step", "StepExercise", "Unit", "by_slug", "following", "unit_of", "units"]
