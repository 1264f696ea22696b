from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import Ruleset, Side
from games.errors import RefusedError
from games.study import drills, search
from games.study.answers import answer_with
from games.study.drills import Drill


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed = {ruleset: _of_ruleset(ruleset) for ruleset in Ruleset}
    return render(request, "study/drills.html", {"listed": listed})


@never_cache
def drill(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := drills.by_slug().get(slug)):
        raise Http404
    asked = request.GET.get("ruleset", "")
    ruleset = Ruleset(asked if asked in found.positions else next(iter(found.positions)))
    if request.method == "POST":
        return answer_with(request, lambda: _respond(request, found, ruleset))
    siblings = _of_ruleset(ruleset)
    step = drills.prompt(found, found.game(ruleset, []))
    context = {
        "drill": found,
        "ruleset": ruleset,
        "following": next(iter(siblings[siblings.index(found) + 1 :]), None),
        "exercise": {
            "url": f"{request.path}?ruleset={ruleset}",
            "fen": found.positions[ruleset],
            "step": step.as_json(),
        },
    }
    return render(request, "study/drill.html", context)


def _of_ruleset(ruleset: Ruleset) -> list[Drill]:
    return [one for one in drills.by_slug().values() if ruleset in one.positions]


def _respond(request: HttpRequest, asked: Drill, ruleset: Ruleset) -> dict[str, Any]:
    game = asked.game(ruleset, request.POST.get("moves", "").split()[: drills.MOST_TURNS])
    if game.outcome or game.state.turn is not Side.RED:
        raise RefusedError("bad_position", "It is not your move in this drill. Start it again.")
    if request.POST.get("action") == "hint":
        return search.run(request, lambda: drills.hint(game)).as_json()
    text = request.POST.get("move", "")
    return search.run(request, lambda: drills.answer(asked, game, text)).as_json()
