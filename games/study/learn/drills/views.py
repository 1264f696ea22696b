from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.engine import Ruleset
from games.study.analysis.answers import answer_with
from games.study.learn import drills, exercises, learners, runner
from games.study.learn.drills import Drill, DrillExercise
from games.study.learn.exercises import Feedback, Result
from games.study.models import Learner


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    done = learners.completed(learners.find(visitor_of(request)))
    listed = {
        ruleset: [(one, _key(one, ruleset) in done) for one in _of_ruleset(ruleset)] for ruleset in Ruleset
    }
    return render(request, "study/drills.html", {"listed": listed})


@never_cache
def drill(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := drills.by_slug().get(slug)):
        raise Http404
    asked = request.GET.get("ruleset", "")
    ruleset = Ruleset(asked if asked in found.positions else next(iter(found.positions)))
    exercise = DrillExercise(found, ruleset)

    def record(learner: Learner, feedback: Feedback) -> None:
        if feedback.result is Result.SOLVED:
            learner.completions.get_or_create(exercise=_key(found, ruleset))

    if request.method == "POST":
        return answer_with(request, lambda: runner.respond(request, exercise, record))
    siblings = _of_ruleset(ruleset)
    context = {
        "drill": found,
        "ruleset": ruleset,
        "is_finished": _key(found, ruleset) in learners.completed(learners.find(visitor_of(request))),
        "following": next(iter(siblings[siblings.index(found) + 1 :]), None),
        "stages": [exercises.opening(exercise, f"{request.path}?ruleset={ruleset}")],
    }
    return render(request, "study/drill.html", context)


def _of_ruleset(ruleset: Ruleset) -> list[Drill]:
    return [one for one in drills.by_slug().values() if ruleset in one.positions]


def _key(drill: Drill, ruleset: Ruleset) -> str:
    return f"drill:{ruleset}:{drill.slug}"
