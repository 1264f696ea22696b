from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from games.engine import Ruleset
from games.previews import links
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import ruleset_asked
from games.study.learn import drills, learners, puzzles, runner
from games.study.learn.exercises import Feedback, Result, Words
from games.study.learn.progress import Progress
from games.study.learn.puzzles import attempts
from games.study.learn.puzzles.attempts import PuzzleRecord
from games.study.learn.puzzles.judging import Grade, Puzzle, Theme
from games.study.models import Learner


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    ruleset, today = ruleset_asked(request), Progress.of(visitor_of(request)).today
    return _page(request, puzzles.of_the_day(ruleset, today), is_daily=True)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """One near the solver's rating, of the `theme` and `grade` if those are given."""
    ruleset, wanted = ruleset_asked(request), _filters(request)
    fitting = [
        one
        for one in puzzles.of_ruleset(ruleset)
        if all(getattr(one, name) == value for name, value in wanted.items())
    ]
    others = [one for one in fitting if one.id != request.GET.get("after")]
    if not others:
        context = _chooser(request, ruleset) | {"was_only": bool(fitting)}
        return render(request, "study/no_puzzle.html", context)
    chosen = PuzzleRecord(learners.find(visitor_of(request))).choose(others)
    return redirect(reverse("puzzle", args=[chosen.id], query=wanted))


@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if not (found := puzzles.by_id().get(puzzle_id)):
        raise Http404
    if request.method == "POST":
        return answer_with(request, lambda: runner.respond(request, found, partial(_record, found)))
    return _page(request, found, is_daily=False)


def _filters(request: HttpRequest) -> dict[str, str]:
    known = {"theme": Theme.values, "grade": Grade.values}
    return {name: value for name, values in known.items() if (value := request.GET.get(name, "")) in values}


def _chooser(request: HttpRequest, ruleset: Ruleset) -> dict[str, Any]:
    return {
        "ruleset": ruleset,
        "themes": Theme.choices,
        "grades": Grade.choices,
        "wanted": _filters(request),
    }


def _page(request: HttpRequest, shown: Puzzle, *, is_daily: bool) -> HttpResponse:
    record = PuzzleRecord(learners.find(visitor_of(request)))
    stage: dict[str, Any] = shown.stage(shown.url) | {"puzzle": shown.id}
    if record.rating is not None and shown.id not in record.tried:
        stage["prompt"]["detail"] += " " + _("On a first try, help costs rating.")
    context = {
        "is_daily": is_daily,
        "puzzle": shown,
        "rating": attempts.rating_of(shown),
        "progress": record.in_words(),
        "is_tried": shown.id in record.tried,
        "is_solved": shown.id in record.finished,
        "has_drills": bool(drills.of_ruleset(shown.ruleset)),
        "stages": [stage],
        "link_preview": links.of_puzzle(shown.start().state, str(shown.prompt().headline)),
    }
    return render(request, "study/puzzle.html", context | _chooser(request, shown.ruleset))


def _record(tried: Puzzle, learner: Learner, feedback: Feedback) -> dict[str, Words]:
    before = learner.puzzle_rating
    is_first = attempts.record(learner, tried, feedback.result)
    change = 0 if before is None else round(learner.rating) - before
    words: dict[str, Words] = {"record": PuzzleRecord(learner).in_words(change)}
    if feedback.result is Result.SOLVED:
        words["share"] = _to_share(is_first=is_first, streak=learner.current_streak)
    return words


def _to_share(*, is_first: bool, streak: int) -> str:
    solved = _("I solved this puzzle at the first try.") if is_first else _("I solved this puzzle.")
    days = ngettext("That makes {count} day in a row.", "That makes {count} days in a row.", streak)
    return " ".join([solved, *[days.format(count=streak)] * (streak > 1), _("Can you find the move?")])
