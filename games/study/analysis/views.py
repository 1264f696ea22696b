"""Moving pieces freely, with the search's best lines."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity.visitors import player_of, reserves_guest, visitor_of
from games.engine import Draws, pdn
from games.errors import RefusedError
from games.study.analysis import positions, search
from games.study.analysis.answers import answer_with
from games.study.analysis.editor import editor_page
from games.study.analysis.forms import PositionForm, SetUpPositionForm
from games.study.analysis.page import board_page
from games.study.learn import puzzles
from games.study.learn.puzzles import catalogue, progress


@reserves_guest
@require_safe
@never_cache
def analysis(request: HttpRequest) -> HttpResponse:
    form = SetUpPositionForm(request.GET)
    if not form.is_valid():
        return editor_page(request, form.refusal)
    start = form.cleaned_data["game"].state
    study = {"draws": start.draws, "moves": [], "side": start.turn, "starts_empty": True}
    other = Draws.TOURNAMENT if start.draws is Draws.STANDARD else Draws.STANDARD
    query = urlencode({"ruleset": start.ruleset, "draws": other, "fen": start.fen})
    rule = f"{start.draws} draws" if start.draws.quiet_limit else "no draw rule"
    context = {
        "heading": "Analysis",
        "summary": f"{start.ruleset.title()} rules, {rule}",
        "links": [(f"Use {other} draws", f"?{query}")],
        "study": study,
    }
    return board_page(request, pdn.Record(start.ruleset, start.fen), context)


@require_http_methods(["GET", "POST"])
def position(request: HttpRequest) -> HttpResponse:
    """GET gives the legal moves, from threads that never wait for a search. POST adds the best lines."""

    def find() -> dict[str, Any]:
        form = PositionForm(request.GET if request.method == "GET" else request.POST)
        if not form.is_valid():
            raise RefusedError("bad_position", form.refusal)
        game = form.cleaned_data["game"]
        state = game.state
        if request.method == "GET":
            return positions.describe(state)
        positions.require_may_analyse(visitor_of(request), state)
        if puzzle := puzzles.by_id().get(catalogue.puzzle_id(state.ruleset, game.states[0].fen)):
            progress.note_analysis(player_of(request), puzzle)
        return positions.describe(state) | search.run(request, lambda: positions.judge(state))

    return answer_with(request, find)
