"""What the review of a game played here shares with that of an imported one."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.identity.visitors import visitor_of
from accounts.preferences.colours import reword, uses_book_colours
from games.engine import Game, Ruleset, pdn
from games.engine.pdn.results import result_name
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.errors import RefusedError
from games.play.records import require_no_contest, require_not_in_play
from games.play.transcripts import pdn_headers
from games.study.analysis import search
from games.study.analysis.answers import answer_with, cleaned
from games.study.analysis.game_form import GameForm
from games.study.analysis.review import annotation, reports
from games.study.models import ImportedGame


def summary_of(
    request: HttpRequest, names: list[str], result: str, ruleset: str, opening: str | None, winner: str = ""
) -> str:
    """Without the `winner`'s name, the result is given by colour."""
    books = uses_book_colours(request)
    red, black = (name or "Unknown" for name in names)
    players = f"{red} (Red) – {black} ({reword('Black', books)})" if any(names) else ""
    ending = f"{winner} won" if winner else str(result_name(result, Ruleset(ruleset)))
    return " · ".join(filter(None, (players, ending, ruleset.title(), opening)))


def advance_review(
    request: HttpRequest, game: Game, moves: list[str], opening_turns: int = 0
) -> reports.Report:
    if len(moves) > reports.MOST_TURNS:
        raise RefusedError("too_long", f"Only a game of up to {reports.MOST_TURNS} turns can be reviewed.")
    for move in moves:
        game.play(move)
    # Otherwise a player could review their slow game by importing it.
    require_not_in_play(visitor_of(request), game.fen)
    return reports.advance(game, partial(search.run, request), opening_turns)


def review_as_pdn(
    request: HttpRequest, header: pdn.Record, line: Line[str], report: reports.Report | None, page: str
) -> HttpResponse:
    """Without a report, a GET leads to the `page` that makes one. The page's script posts its own notes."""

    def annotated(line: Line[str]) -> str:
        require_no_contest(visitor := visitor_of(request))
        if not report:
            raise RefusedError(
                "not_ready", "The review is not ready. Download it once its graph has appeared."
            )
        require_not_in_play(visitor, report.game.fen)
        if line.moves[: len(report.game.moves)] != [str(move) for move in report.game.moves]:
            raise RefusedError("bad_game", "The main line is no longer the one that was reviewed.")
        annotation.annotate(line, report)
        return write_line(header, line)

    if request.method == "POST":
        return answer_with(request, lambda: {"pdn": annotated(_posted_line(request))})
    try:
        return HttpResponse(annotated(line), headers=pdn_headers("checkers-review"))
    except RefusedError as refusal:
        messages.info(request, str(refusal))
        return redirect(page)


def _posted_line(request: HttpRequest) -> Line[str]:
    return ImportedGame.of(cleaned(GameForm(request.POST))["pdn"]).line
