from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import player_of, visitor_of
from games.errors import RefusedError
from games.forms import ruleset_from
from games.study import puzzles, search
from games.study.answers import answer_with
from games.study.exercises import Result
from games.study.puzzles import Puzzle, progress
from games.study.puzzles.sentences import THEME_NAMES


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    today = puzzles.of_the_day(ruleset_from(request.GET.get("ruleset")), timezone.localdate())
    return _page(request, today, is_daily=True)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """The first unfinished one that follows `after`, of the `theme` and `grade` if those are given."""
    ordered = puzzles.of_ruleset(ruleset_from(request.GET.get("ruleset")))
    wanted = _filters(request)
    fitting = [
        one for one in ordered if all(getattr(one, name) == value for name, value in wanted.items())
    ] or ordered
    ids = [one.id for one in fitting]
    after = request.GET.get("after", "")
    start = ids.index(after) + 1 if after in ids else 0
    ids = ids[start:] + ids[:start]
    finished = progress.progress_of(visitor_of(request)).finished
    chosen = next((one for one in ids if one not in finished), ids[0])
    return redirect(reverse("puzzle", args=[chosen], query=wanted))


@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if not (found := puzzles.by_id().get(puzzle_id)):
        raise Http404
    if request.method == "POST":
        return answer_with(request, lambda: _respond(request, found))
    return _page(request, found, is_daily=False)


def _filters(request: HttpRequest) -> dict[str, str]:
    known: dict[str, list[str]] = {"theme": list(puzzles.THEMES), "grade": list(puzzles.GRADES)}
    return {name: value for name, values in known.items() if (value := request.GET.get(name, "")) in values}


def _page(request: HttpRequest, shown: Puzzle, *, is_daily: bool) -> HttpResponse:
    context = {
        "is_daily": is_daily,
        "puzzle": shown,
        "ruleset": shown.ruleset,
        "progress": progress.progress_of(visitor_of(request)),
        "themes": THEME_NAMES,
        "grades": puzzles.GRADES,
        "wanted": _filters(request),
        # The easiest unfinished puzzle follows the day's, wherever that stands in the order.
        "after": "" if is_daily else shown.id,
        "exercise": {
            "url": reverse("puzzle", args=[shown.id]),
            "fen": shown.fen,
            "step": puzzles.prompt(shown).as_json(),
        },
    }
    return render(request, "study/puzzle.html", context)


def _respond(request: HttpRequest, asked: Puzzle) -> dict[str, Any]:
    moves, action = request.POST.get("moves", "").split(), request.POST.get("action")
    turns = len(moves)
    if turns % 2 or turns >= len(asked.solution) or moves != asked.solution[:turns]:
        raise RefusedError("bad_position", "Those moves do not belong to this puzzle. Reload the page.")
    if action == "hint":
        step = puzzles.hint(asked, turns)
    elif action == "solution":
        step = puzzles.solution(asked)
    else:
        text = request.POST.get("move", "")
        step = puzzles.answer(asked, turns, text, partial(search.run, request))
    player = player_of(request)
    aided = step.result in (Result.HINT, Result.WRONG, Result.REVEALED)
    progress.note(player, asked, finished=step.finished, aided=aided)
    return step.as_json() | {"progress": str(progress.progress_of(player))}
