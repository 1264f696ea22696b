from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import ruleset_asked
from games.study.learn import course, runner
from games.study.learn.course import Lesson, completions, pages
from games.study.learn.exercises import Feedback, Result, Words, wrong_moves
from games.study.learn.progress import Progress
from games.study.models import Learner


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """The course of the game that is asked for, or else of the one that the visitor plays."""
    context = pages.of_course(course.of(ruleset_asked(request)), Progress.of(visitor_of(request)))
    return render(request, "study/course.html", context)


@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := course.by_slug().get(slug)):
        raise Http404
    steps = {str(number): step for number, step in enumerate(found.steps, start=1)}

    def respond() -> dict[str, Any]:
        if (number := request.GET.get("step", "")) not in steps:
            raise wrong_moves()
        return runner.respond(request, steps[number], partial(_record, found, int(number)))

    if request.method == "POST":
        return answer_with(request, respond)
    return render(request, "study/lesson.html", pages.of_lesson(found, Progress.of(visitor_of(request))))


def _record(played: Lesson, number: int, learner: Learner, feedback: Feedback) -> dict[str, Words]:
    if feedback.result is not Result.SOLVED:
        return {}
    unsolved = completions.record(learner, played, number)
    progress, followed = Progress(learner), course.of(played.ruleset)
    # The heading after the lesson's last step. Lessons can be taken in any order.
    if unsolved:
        finale = _("Step {number} is still to do.").format(number=unsolved)
    elif not progress.through(followed).next_lesson:
        finale = _("Course complete!")
    else:
        is_unit_done = all(one.key in progress.completed for one in followed.unit_of(played).lessons)
        finale = _("Unit complete!") if is_unit_done else _("Lesson complete!")
    return {"finale": finale, "course": progress.in_words(followed)}
