from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.engine import Ruleset
from games.study.analysis.answers import answer_with
from games.study.learn import drills, runner
from games.study.learn.exercises import Feedback, Result
from games.study.learn.progress import Progress
from games.study.models import Learner


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    listed = {ruleset: found for ruleset in Ruleset if (found := drills.of_ruleset(ruleset))}
    context = {"listed": listed, "progress": Progress.of(visitor_of(request))}
    return render(request, "study/drills.html", context)


@never_cache
def drill(request: HttpRequest, slug: str) -> HttpResponse:
    if not (versions := drills.by_slug().get(slug)):
        raise Http404
    found = versions.get(request.GET.get("ruleset", "")) or next(iter(versions.values()))

    def record(learner: Learner, feedback: Feedback) -> None:
        if feedback.result is Result.SOLVED:
            learner.completions.get_or_create(exercise=found.key)

    if request.method == "POST":
        return answer_with(request, lambda: runner.respond(request, found, record))
    siblings = drills.of_ruleset(found.ruleset)
    context = {
        "drill": found,
        "ruleset": found.ruleset,
        "is_solved": found.key in Progress.of(visitor_of(request)).completed,
        "following": next(iter(siblings[siblings.index(found) + 1 :]), None),
        "stages": [found.stage(f"{request.path}?ruleset={found.ruleset}")],
    }
    return render(request, "study/drill.html", context)
