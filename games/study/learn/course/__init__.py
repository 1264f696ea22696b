"""The course: lessons that are played on the board. The learner always has the first mover's pieces."""

from games.study.learn.course.catalogue import Lesson, by_slug, links_by_mistake, unit_of, units

__all__ = ["Lesson", "by_slug", "links_by_mistake", "unit_of", "units"]
