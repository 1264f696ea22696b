"""What the templates of a course and of a lesson are given, online and in their cached copies."""

from typing import Any

from games.study.learn import course, sheets
from games.study.learn.course import Course, Lesson
from games.study.learn.progress import Progress


def of_course(shown: Course, progress: Progress) -> dict[str, Any]:
    return {
        "course": shown,
        "others": [one for one in course.courses() if one is not shown],
        "progress": progress,
        "lessons": progress.through(shown),
        "in_words": progress.in_words(shown),
    }


def of_lesson(lesson: Lesson, progress: Progress) -> dict[str, Any]:
    followed = course.of(lesson.ruleset)
    place = followed.lessons.index(lesson) + 1
    unit = followed.unit_of(lesson)
    return {
        "lesson": lesson,
        "ruleset": lesson.ruleset,
        "course": followed,
        "number": place,
        "unit": unit,
        "ends_unit": lesson is unit.lessons[-1],
        "following": next(iter(followed.lessons[place:]), None),
        "furthest": lesson.first_unsolved(progress.completed) or len(lesson.steps),
        "stages": _stages(lesson.slug),
        # Offline, the page works out by this whether a unit or the course is complete.
        "outline": [{one.slug: len(one.steps) for one in unit.lessons} for unit in followed.units],
    }


@sheets.cached_for_readers(200)
def _stages(slug: str) -> list[dict[str, Any]]:
    lesson = course.by_slug()[slug]
    return [
        step.stage(f"{lesson.url}?step={number}")
        | {"step": {"lesson": slug, "step": number}, "sheet": sheets.of(step)}
        for number, step in enumerate(lesson.steps, start=1)
    ]
