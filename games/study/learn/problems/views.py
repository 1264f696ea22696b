from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.engine import Ruleset
from games.engine.tree import Line, without_shapes
from games.study.analysis.answers import answer_with, require_engine
from games.study.learn import runner
from games.study.learn.exercises import Feedback, Result
from games.study.learn.problems.judging import Problem
from games.study.learn.problems.solutions import Solution
from games.study.library.explorer.search import problems_of
from games.study.models import Collection, ImportedGame, Learner, SolvedProblem


@require_safe
@never_cache
def first_unsolved(request: HttpRequest, collection_id: str) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    if not (numbers := problems_of(collection)):
        return redirect(collection)
    solved = SolvedProblem.numbers_of(visitor_of(request), collection_id)
    return redirect("problem", collection.id, next((n for n in numbers if n not in solved), numbers[0]))


@never_cache
def problem(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    game = get_object_or_404(get_object_or_404(Collection, id=collection_id).games, number=number)
    # A solution that a misprint cut short would end the exercise half way.
    line = Line[str]() if game.error else game.line
    exercise = Problem(
        Ruleset(game.ruleset),
        game.start_fen,
        Solution.of(line),
        f"{game.event} {without_shapes(line.comment)}",
    )

    def record(learner: Learner, feedback: Feedback) -> None:
        if feedback.result is Result.SOLVED and ImportedGame.objects.filter(id=game.id).exists():
            learner.problems.get_or_create(game=game)

    def respond() -> dict[str, Any]:
        # Any position can be imported, so this is engine help like any other.
        require_engine(request, exercise.game(request.POST.get("moves", "").split()).state)
        return runner.respond(request, exercise, record)

    if request.method == "POST":
        return answer_with(request, respond)
    if game.number not in (numbers := problems_of(game.collection)):
        messages.info(request, _("This game has no set-up position to play from, so it is no exercise."))
        return redirect(game)
    place, solved = numbers.index(game.number), SolvedProblem.numbers_of(visitor_of(request), collection_id)
    context = {
        "game": game,
        "ruleset": exercise.ruleset,
        "place": place + 1,
        "count": len(numbers),
        "is_solved": game.number in solved,
        "following": next(iter(numbers[place + 1 :]), None),
        "stages": [exercise.stage(request.path)],
    }
    return render(request, "study/problem.html", context)
