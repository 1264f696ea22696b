from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.engine.tree import Line
from games.play.records import require_no_contest, require_not_in_play
from games.study.analysis.answers import answer_with
from games.study.learn import exercises, learners, runner
from games.study.learn.exercises import Feedback, Result
from games.study.learn.problems.judging import ProblemExercise
from games.study.learn.problems.solutions import Solution
from games.study.library.explorer import listings
from games.study.library.explorer.search import Search
from games.study.library.explorer.terms import Fact
from games.study.models import Collection, ImportedGame, Learner


@require_safe
@never_cache
def first_unsolved(request: HttpRequest, collection_id: str) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    if not (numbers := _problems(collection)):
        return redirect(collection)
    solved = learners.solved_problems(visitor_of(request), collection_id)
    return redirect("problem", collection.id, next((n for n in numbers if n not in solved), numbers[0]))


@never_cache
def problem(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    game = get_object_or_404(get_object_or_404(Collection, id=collection_id).games, number=number)
    # A solution that a misprint cut short would end the exercise half way.
    line = Line[str]() if game.error else game.line
    exercise = ProblemExercise(
        game.ruleset, game.start_fen, Solution.of(line), f"{game.event} {line.comment}"
    )

    def record(learner: Learner, feedback: Feedback) -> None:
        if feedback.result is Result.SOLVED and ImportedGame.objects.filter(id=game.id).exists():
            learner.problems.get_or_create(game=game)

    def respond() -> dict[str, Any]:
        # Any position can be imported, so this is engine help like any other.
        require_no_contest(visitor := visitor_of(request))
        require_not_in_play(visitor, exercise.game(request.POST.get("moves", "").split()).fen)
        return runner.respond(request, exercise, record)

    if request.method == "POST":
        return answer_with(request, respond)
    if game.number not in (numbers := _problems(game.collection)):
        messages.info(request, "This game has no set-up position to play from, so it is no exercise.")
        return redirect(game)
    place, solved = numbers.index(game.number), learners.solved_problems(visitor_of(request), collection_id)
    context = {
        "game": game,
        "place": place + 1,
        "count": len(numbers),
        "solved": len(solved),
        "is_finished": game.number in solved,
        "following": next(iter(numbers[place + 1 :]), None),
        "stages": [exercises.opening(exercise, request.path)],
    }
    return render(request, "study/library/problem.html", context)


def _problems(collection: Collection) -> list[int]:
    listings.ensure_indexed(collection)
    return [int(number) for number in Search(listings.index_name(collection.id)).having(Fact.SET_UP)]
