"""The cached pages that stand in for the course, any lesson and any puzzle, and the browser's exchange."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity.visitors import player_of, visitor_of
from accounts.preferences import colours
from games.errors import RefusedError
from games.offline import release
from games.offline.learning import pack, results
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import ruleset_asked
from games.study.learn import course
from games.study.learn.course import pages
from games.study.learn.progress import Progress
from games.study.learn.puzzles.judging import Grade, Theme

_MOST_BYTES = 600 * results.MOST_AT_ONCE


@require_safe
def all_courses(request: HttpRequest) -> HttpResponse:
    contexts = {one.ruleset: pages.of_course(one, Progress(None)) for one in course.courses()}
    return _with_copies(request, "course", contexts)


@require_safe
def all_lessons(request: HttpRequest) -> HttpResponse:
    contexts = {one.url: pages.of_lesson(one, Progress(None)) for one in course.by_slug().values()}
    return _with_copies(request, "lesson", contexts)


def _with_copies(request: HttpRequest, kind: str, contexts: dict[Any, dict[str, Any]]) -> HttpResponse:
    """The page holds the main part of each such page, and its script shows the one that was asked for."""
    copies = [
        render_to_string(
            f"study/{kind}.html", context | {"frame": "offline/learning/copy.html", "key": key}, request
        )
        for key, context in contexts.items()
    ]
    return render(request, f"offline/learning/{kind}.html", {"copies": copies})


@require_safe
def any_puzzle(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/learning/puzzle.html", {"themes": Theme.choices, "grades": Grade.choices})


@require_http_methods(["GET", "POST"])
@never_cache
def exchange(request: HttpRequest) -> HttpResponse:
    """Takes the results that are posted, and gives the pack as it then stands."""

    def answer() -> dict[str, Any]:
        refused = _take_results(request) if request.method == "POST" else []
        # Puzzles that were worded for another reader or release are sent again.
        edition = f"{release.name()}-{request.LANGUAGE_CODE}-{colours.prefers_white.get()():d}"
        held = request.GET.get("held", "").split() if request.GET.get("edition") == edition else []
        progress, opened = Progress.of(visitor_of(request)), request.GET.get("opened", "")
        found = pack.of(progress, ruleset_asked(request), opened=opened, held=held)
        return found | {"edition": edition, "refused": refused}

    return answer_with(request, answer)


def _take_results(request: HttpRequest) -> list[int]:
    """Gives the places in the list of those that it refused."""
    is_short = request.content_type == "application/json" and len(request.body) <= _MOST_BYTES
    try:
        sent = json.loads(request.body) if is_short else None
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, list) or len(sent) > results.MOST_AT_ONCE:
        words = _("Send a list of at most {most} results.").format(most=results.MOST_AT_ONCE)
        raise RefusedError("bad_results", words)
    checked = list(map(results.check, sent))
    if true := [one for one in checked if one]:
        results.take(player_of(request), true, request.GET.get("tz", ""))
    return [place for place, one in enumerate(checked) if not one]
