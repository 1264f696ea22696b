"""What the review of a game played here shares with that of an imported one."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.colours import reword, uses_book_colours
from accounts.visitors import visitor_of
from games.engine import Game, pdn
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.errors import RefusedError
from games.services.records import require_no_contest, require_not_in_play
from games.study import search
from games.study.library import transcripts
from games.study.library.downloads import pdn_headers
from games.study.review import annotation, reports


def summary_of(
    request: HttpRequest, names: list[str], result: str, ruleset: str, opening: str | None, winner: str = ""
) -> str:
    """Without the `winner`'s name, the result is given by colour."""
    books = uses_book_colours(request)
    red, black = (name or "Unknown" for name in names)
    players = f"{red} (Red) – {black} ({reword('Black', books)})" if any(names) else ""
    ending = f"{winner} won" if winner else reword(transcripts.result_in_words(result), books)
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
    """Without a report, it leads to the `page` that makes one."""
    try:
        require_no_contest(visitor := visitor_of(request))
        if not report:
            raise RefusedError(
                "not_ready", "The review is not ready. Download it once its graph has appeared."
            )
        require_not_in_play(visitor, report.game.fen)
    except RefusedError as refusal:
        messages.info(request, str(refusal))
        return redirect(page)
    annotation.annotate(line, report)
    return HttpResponse(write_line(header, line), headers=pdn_headers("checkers-review"))
