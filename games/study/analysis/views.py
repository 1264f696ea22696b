"""Moving pieces freely, with the search's best lines."""

from typing import Any
from urllib.parse import urlencode

from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity.visitors import reserves_guest
from games import wording
from games.engine import Draws, pdn
from games.previews import links
from games.study.analysis import positions, search
from games.study.analysis.answers import answer_with, require_engine
from games.study.analysis.editor import editor_page
from games.study.analysis.forms import PositionForm, SetUpPositionForm, ruleset_asked
from games.study.analysis.page import board_page
from games.workers import searches

# Sent with the `request` and the `game`, as the engine is asked for its best lines.
analysing = Signal()

_DRAWS = {
    Draws.STANDARD: _("{ruleset} rules, standard draws"),
    Draws.TOURNAMENT: _("{ruleset} rules, tournament draws"),
    Draws.NONE: _("{ruleset} rules, no draw rule"),
}
_USE_DRAWS = {Draws.STANDARD: _("Use standard draws"), Draws.TOURNAMENT: _("Use tournament draws")}


@reserves_guest
@require_safe
@never_cache
def analysis(request: HttpRequest) -> HttpResponse:
    form = SetUpPositionForm({"ruleset": ruleset_asked(request)} | request.GET.dict())
    if not form.is_valid():
        return editor_page(request, form.refusal)
    start = form.cleaned_data["game"].state
    study = {"draws": start.draws, "moves": [], "side": start.turn, "starts_empty": True}
    others = [draws for draws in start.ruleset.draws if draws is not start.draws]
    query = {"ruleset": start.ruleset, "fen": start.fen}
    # A national game has only its own draws.
    summary = _DRAWS[start.draws] if others else _("{ruleset} rules")
    context = {
        "heading": _("Analysis"),
        "summary": summary.format(ruleset=wording.ruleset_title(start.ruleset)),
        "offers_rulesets": True,
        "links": [(_USE_DRAWS[draws], f"?{urlencode(query | {'draws': draws})}") for draws in others],
        "study": study,
        "link_preview": links.of_position(start, reverse("analysis", query=query | {"draws": start.draws})),
    }
    return board_page(request, pdn.Record(start.ruleset, start.fen), context)


@require_POST
def position(request: HttpRequest) -> HttpResponse:
    """The search's best lines."""

    def find() -> dict[str, Any]:
        state = (game := PositionForm(request.POST).require_game()).state
        require_engine(request, state)
        analysing.send(None, request=request, game=game)
        return search.run(request, lambda: positions.judge(state, searches.threads_to_use()))

    return answer_with(request, find)


@require_safe
def pasted_moves(request: HttpRequest) -> HttpResponse:
    """Moves as a book prints them, given back as the site writes them."""

    def find() -> dict[str, Any]:
        (form := PositionForm(request.GET)).require_game()
        return {"pasted": form.cleaned_data["pasted"]}

    return answer_with(request, find)
