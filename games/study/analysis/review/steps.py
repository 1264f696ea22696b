"""What the review of a game played here shares with that of an imported one."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from games.engine import Game, Ruleset, Side, pdn
from games.engine.messages import SideName, gettext_noop, ngettext_noop
from games.engine.pdn.results import ResultName, result_name
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.errors import Refusal, RefusedError
from games.play.transcripts import pdn_headers
from games.study.analysis import search
from games.study.analysis.answers import answer_with, cleaned, require_engine
from games.study.analysis.game_form import GameForm
from games.study.analysis.review import annotation, reports
from games.study.models import ImportedGame


class ReviewRefusal(Refusal):
    TOO_LONG = (
        "too_long",
        ngettext_noop(
            "Only a game of up to {count} turn can be reviewed.",
            "Only a game of up to {count} turns can be reviewed.",
        ),
    )
    NOT_READY = "not_ready", gettext_noop("The review is not ready. Download it once its graph has appeared.")
    CHANGED = "bad_game", gettext_noop("The main line is no longer the one that was reviewed.")


def summary_of(names: list[str], result: str, ruleset: Ruleset, opening: object, winner: str = "") -> str:
    """Without the `winner`'s name, the result is given by colour."""
    named = {
        SideName(ruleset, side): name or gettext("Unknown") for side, name in zip(Side, names, strict=True)
    }
    players = " – ".join(f"{name} ({side})" for side, name in named.items()) if any(names) else ""
    ending = ResultName.WON(side=winner) if winner else result_name(result, ruleset)
    return " · ".join(str(part) for part in (players, ending, gettext(ruleset.label), opening) if part)


def advance_review(
    request: HttpRequest, game: Game, moves: list[str], opening_turns: int = 0
) -> reports.Report:
    if len(moves) > reports.MOST_TURNS:
        raise ReviewRefusal.TOO_LONG.error(count=reports.MOST_TURNS)
    for move in moves:
        game.play(move)
    # Otherwise a player could review their slow game by importing it.
    require_engine(request, game.state)
    return reports.advance(game, partial(search.run, request), opening_turns)


def review_as_pdn(
    request: HttpRequest, header: pdn.Record, line: Line[str], report: reports.Report | None, page: str
) -> HttpResponse:
    """Without a report, a GET leads to the `page` that makes one. The page's script posts its own notes."""

    def annotated(line: Line[str]) -> str:
        if not report:
            raise ReviewRefusal.NOT_READY.error()
        require_engine(request, report.game.state)
        if line.moves[: len(report.game.moves)] != [str(move) for move in report.game.moves]:
            raise ReviewRefusal.CHANGED.error()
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
