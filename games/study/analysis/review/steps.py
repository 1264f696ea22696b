"""What the review of a game played here shares with that of an imported one."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import wording
from games.ai import tactics
from games.engine import Game, Ruleset, Side, pdn, tree
from games.engine.messages import SideName
from games.engine.pdn.results import ResultName, result_name
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.errors import RefusedError
from games.play.transcripts import pdn_headers
from games.study.analysis import search
from games.study.analysis.answers import answer_with, cleaned, require_engine
from games.study.analysis.game_form import GameForm
from games.study.analysis.review import reports
from games.study.models import ImportedGame

_NOTES = {
    "inaccuracy": ("?!", gettext_lazy("An inaccuracy.")),
    "mistake": ("?", gettext_lazy("A mistake.")),
    "blunder": ("??", gettext_lazy("A blunder.")),
}
_BETTER_TURNS = 6


def summary_of(names: list[str], result: str, ruleset: Ruleset, opening: object, winner: str = "") -> str:
    """Without the `winner`'s name, the result is given by colour."""
    named = {SideName(ruleset, side): name or _("Unknown") for side, name in zip(Side, names, strict=True)}
    players = " – ".join(f"{name} ({side})" for side, name in named.items()) if any(names) else ""
    ending = ResultName.WON(side=winner) if winner else result_name(result, ruleset)
    return " · ".join(
        str(part) for part in (players, ending, wording.ruleset_title(ruleset), opening) if part
    )


def advance_review(
    request: HttpRequest, game: Game, moves: list[str], opening_turns: int = 0
) -> reports.Report:
    if len(moves) > reports.MOST_TURNS:
        words = _("Only a game of up to {count} moves can be reviewed.")
        raise RefusedError("too_long", words.format(count=reports.MOST_TURNS))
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
            words = _("The review is not ready. Download it once its graph has appeared.")
            raise RefusedError("not_ready", words)
        require_engine(request, report.game.state)
        if line.moves[: len(report.game.moves)] != [str(move) for move in report.game.moves]:
            raise RefusedError("bad_game", _("The main line is no longer the one that was reviewed."))
        _annotate(line, report)
        return write_line(header, line)

    def answer() -> dict[str, str]:
        return {"pdn": annotated(ImportedGame.of(cleaned(GameForm(request.POST))["pdn"]).line)}

    if request.method == "POST":
        return answer_with(request, answer)
    try:
        return HttpResponse(annotated(line), headers=pdn_headers("checkers-review"))
    except RefusedError as refusal:
        messages.info(request, str(refusal))
        return redirect(page)


def _annotate(line: Line[str], report: reports.Report) -> None:
    """Adds the review as notes. The line's own marks and comments come first."""
    for index, (turn, verdict) in enumerate(zip(report.turns, report.judged, strict=True)):
        if not verdict.better:
            continue
        said, (mark, grade) = line.annotate(index), _NOTES[verdict.grade]
        if not any(own[0] in "!?" for own in said.marks):
            said.marks.insert(0, mark)
        better = _("{move} was better.").format(move=verdict.better)
        said.comment = tree.plain_comment(said.comment, str(grade), str(verdict.sentence), better)
        if all(other.moves[0] != str(verdict.better) for other in said.variations):
            best = tactics.first_turns(turn.state, turn.before.moves, _BETTER_TURNS)
            moves = best if best and best[0] == verdict.better else (verdict.better,)
            said.variations.append(Line([str(move) for move in moves]))
