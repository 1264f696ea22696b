from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import Visitor, visitor_of
from games.study.analysis.answers import answer_with
from games.study.learn import course, exercises, overview, runner
from games.study.learn.course import Lesson, StepExercise, progress
from games.study.learn.exercises import Feedback, Result
from games.study.models import Learner


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {"units": course.units(), "standing": overview.of(visitor_of(request))}
    return render(request, "study/course.html", context)


@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := course.by_slug().get(slug)):
        raise Http404
    steps = {str(number): StepExercise(step) for number, step in enumerate(found.steps, start=1)}

    def respond() -> dict[str, Any]:
        if (number := request.GET.get("step", "")) not in steps:
            raise exercises.wrong_moves()
        return runner.respond(request, steps[number], partial(_record, found, int(number)))

    if request.method == "POST":
        return answer_with(request, respond)
    lessons = list(course.by_slug().values())
    place = lessons.index(found) + 1
    unit = course.unit_of(found)
    unsolved = progress.first_unsolved(found, overview.of(visitor_of(request)).completed)
    context = {
        "lesson": found,
        "number": place,
        "unit": unit,
        "ends_unit": found is unit.lessons[-1],
        "following": next(iter(lessons[place:]), None),
        "furthest": unsolved or len(steps),
        "stages": [exercises.opening(one, f"{request.path}?step={number}") for number, one in steps.items()],
    }
    return render(request, "study/lesson.html", context)


def _record(played: Lesson, number: int, learner: Learner, feedback: Feedback) -> dict[str, str]:
    if feedback.result is not Result.SOLVED:
        return {}
    progress.note_solved(learner, played, number)
    now = overview.Standing(Visitor(learner.user_id, learner.guest), learner)
    return {
        "finale": progress.finale(played, now.completed),
        "course": f"{now.lessons_done} of {now.lessons} lessons · {now.streak}-day streak",
    }
