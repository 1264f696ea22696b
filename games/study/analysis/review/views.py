"""A game's review. GET is the page, and each POST takes the review a step further."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.identity.visitors import Visitor, reserves_guest, visitor_of
from games import commands, wording
from games.engine import Side
from games.engine.tree import Line
from games.errors import RefusedError
from games.models import Match, Status
from games.play import policy, transcripts
from games.play.records import require_no_contest
from games.study.analysis.answers import answer_with
from games.study.analysis.page import board_page
from games.study.analysis.review import reports
from games.study.analysis.review.moments import KEY_MOMENTS, MistakeExercise
from games.study.analysis.review.steps import advance_review, review_as_pdn, summary_of
from games.study.learn import runner
from games.study.learn.practice import mistakes
from games.views.game import match_or_404


@reserves_guest
@never_cache
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """A player gets their key moments, unless they ask for `?view=game`. Anyone else gets the whole game."""
    match, visitor = match_or_404(match_id), visitor_of(request)
    coached = _coached_side(match, visitor)

    def advance() -> dict[str, Any]:
        require_no_contest(visitor)
        commands.execute(match, visitor, commands.OpenReview())
        # A game in progress may have gone on since the page was drawn.
        asked = request.POST.get("turns", "")
        turns = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 7 else match.ply
        report = advance_review(request, match.replay(0), match.move_list[:turns], match.opening_turns)
        if not (coached and report.is_whole and turns >= match.ply):
            return report.as_json()
        mistakes.collect(visitor, match, coached, report, request.POST.get("tz", ""))
        return report.as_json() | {"moments": _key_moments(match, coached, report)}

    if request.method == "POST":
        return answer_with(request, advance)
    if not policy.is_open_to_study(match):
        return redirect(match)
    names = [wording.name(match, side) for side in Side]
    ai_side, own_sides = match.ai_side, match.sides_of(visitor)
    level = ai_side and match.seat[ai_side].ai_level
    summary = summary_of(request, names, transcripts.result_of(match), match.ruleset, match.opening_name)
    if coached and request.GET.get("view") != "game":
        waiting = {"fen": match.fen, "side": coached, "turns": match.ply}
        shown = {"match": match, "summary": summary, "game": waiting, "level": level}
        return render(request, "study/moments.html", shown)
    context = {
        "heading": "Review",
        "summary": summary,
        "has_moments": bool(coached),
        "links": [("The game", match.get_absolute_url())],
        "review_pdn": reverse("review-pdn", args=[match.id]),
        "level": level,
        "study": {
            "draws": match.draws,
            "is_guided": True,
            "quiet": match.start_quiet,
            "moves": match.move_list,
            "side": next(iter(own_sides), Side.RED),
            "own_side": own_sides[0] if len(own_sides) == 1 else None,
        },
    }
    return board_page(request, transcripts.header_of(match), context)


@require_POST
def key_moment(request: HttpRequest, match_id: str, ply: str) -> HttpResponse:
    match, visitor = match_or_404(match_id), visitor_of(request)

    def respond() -> dict[str, Any]:
        require_no_contest(visitor)
        if not (side := _coached_side(match, visitor)):
            raise RefusedError("not_allowed", "Key moments are for the players of a finished game.")
        report = advance_review(request, match.replay(0), match.move_list)
        turn = (
            report.turn(int(ply) - 1)
            if report.is_whole and match.opening_turns < int(ply) <= match.ply
            else None
        )
        if not (turn and turn.state.turn is side and (exercise := MistakeExercise(turn)).verdict.kind):
            raise RefusedError("not_found", "That is not one of your key moments. Reload the page.")
        return runner.respond(request, exercise, partial(mistakes.reschedule, turn))

    return answer_with(request, respond)


@never_cache
def annotated(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)
    report = (
        reports.stored_report(match.replay(), match.opening_turns) if policy.is_open_to_study(match) else None
    )
    page = reverse("review", args=[match.id], query={"view": "game"})
    return review_as_pdn(request, transcripts.header_of(match), Line(match.move_list), report, page)


def _coached_side(match: Match, visitor: Visitor) -> Side | None:
    """On a shared screen, nobody can tell whose mistakes were whose."""
    sides = match.sides_of(visitor)
    return (
        sides[0]
        if len(sides) == 1 and match.status == Status.OVER and match.ply > match.opening_turns
        else None
    )


def _key_moments(match: Match, side: Side, report: reports.Report) -> list[dict[str, Any]]:
    return [_key_moment(match, report, index) for index in sorted(report.mistakes_of(side)[:KEY_MOMENTS])]


def _key_moment(match: Match, report: reports.Report, index: int) -> dict[str, Any]:
    """With the draw count, for a game from its position."""
    turn, url = report.turns[index], reverse("key-moment", args=[match.id, index + 1])
    return MistakeExercise(turn, report.move_number(index)).opening(url) | {"quiet": turn.state.quiet}
