"""A game's review. GET is the page, and each POST takes the review a step further."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.visitors import visitor_of
from games import commands, policy
from games.engine import Draws, Game, Side
from games.errors import RefusedError
from games.services.records import require_no_rated_game
from games.study import search
from games.study.answers import answer_with
from games.study.library import batches, transcripts
from games.study.review import reports
from games.views.game import match_or_404


@never_cache
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)

    def advance() -> dict[str, Any]:
        require_no_rated_game(visitor_of(request))
        commands.execute(match, visitor_of(request), commands.OpenReview())
        # A game in progress may have gone on since the page was drawn.
        asked = request.POST.get("turns", "")
        turns = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 7 else match.ply
        return _advance(request, match.replay(0), match.move_list[:turns])

    if request.method == "POST":
        return answer_with(request, advance)
    if not policy.is_open_to_study(match):
        return redirect(match)
    names = [transcripts.name_of(match, side) for side in Side]
    ai_side = match.ai_side
    context = {
        "heading": "Review",
        "summary": _summary(names, transcripts.result_of(match), match.ruleset),
        "links": [
            ("The game", match.get_absolute_url()),
            ("Download PDN", reverse("game-pdn", args=[match.id])),
        ],
        "level": ai_side and match.seat[ai_side].ai_level,
        "study": {
            "ruleset": match.ruleset,
            "draws": match.draws,
            "fen": match.start_fen,
            "quiet": match.start_quiet,
            "moves": match.move_list,
            "side": next(iter(match.sides_of(visitor_of(request))), Side.RED),
        },
    }
    return render(request, "study/study.html", context)


@never_cache
def imported_game(request: HttpRequest, upload_id: str, number: str) -> HttpResponse:
    game = batches.find_game(upload_id, int(number))
    if game is None:
        raise Http404

    def advance() -> dict[str, Any]:
        require_no_rated_game(visitor_of(request))
        return _advance(request, Game(game.ruleset, Draws.NONE, game.start_fen), game.moves.split())

    if request.method == "POST":
        return answer_with(request, advance)
    context = {
        "heading": f"Game {game.number}",
        "summary": _summary(game.names, game.tags.get("Result", ""), game.ruleset),
        "fault": game.error,
        "links": [("All games of this import", reverse("upload", args=[upload_id]))],
        "study": {
            "ruleset": game.ruleset,
            "draws": Draws.NONE,
            "fen": game.start_fen,
            "moves": game.moves.split(),
            "side": Side.RED,
        },
    }
    return render(request, "study/study.html", context)


def _summary(names: list[str], result: str, ruleset: str) -> str:
    return (
        f"{names[0]} (Red) – {names[1]} (Black) · {transcripts.result_in_words(result)} · {ruleset.title()}"
    )


def _advance(request: HttpRequest, game: Game, moves: list[str]) -> dict[str, Any]:
    if len(moves) > reports.MOST_TURNS:
        raise RefusedError("too_long", f"Only a game of up to {reports.MOST_TURNS} turns can be reviewed.")
    for move in moves:
        game.play(move)
    return reports.advance(game, partial(search.run, request))
