"""What has been played from a position."""

from typing import Any

import numpy as np
from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import Visitor, visitor_of
from games import wording
from games.engine import Ruleset, State, openings
from games.engine.notation import write_fen
from games.errors import RefusedError
from games.play.fair_play import may_help_with, require_no_contest
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import PositionForm
from games.study.library.explorer import book, index, search, terms
from games.study.library.explorer.sources import CollectionGames, OwnGames, RatedGames, SiteGames
from games.study.models import Collection

GAMES_AT_ONCE = 10


class ExplorerForm(PositionForm):
    source = forms.CharField(max_length=32)
    skip = forms.IntegerField(min_value=0, max_value=10**9, required=False)


@require_safe
@never_cache
def explore(request: HttpRequest) -> HttpResponse:
    return answer_with(request, lambda: _answer(ExplorerForm(request.GET), visitor_of(request)))


def _answer(form: ExplorerForm, visitor: Visitor) -> dict[str, Any]:
    game = form.require_game()
    require_no_contest(visitor)
    state, name, skip = game.state, form.cleaned_data["source"], form.cleaned_data["skip"] or 0
    source = _source(name, visitor)
    is_whole, is_collection = source.catch_up(), isinstance(source, CollectionGames)
    hits = index.look_up(source.index_name, terms.position_key(state.ruleset, state.position))
    moves = []
    for move in map(str, state.legal_moves):
        if len(results := hits.results[hits.values == terms.move_value(move)]):
            _, red, draws, black = np.bincount(results, minlength=len(terms.RESULTS)).tolist()
            moves.append({"move": move, "games": len(results), "red": red, "draws": draws, "black": black})
    latest = np.sort(hits.numbers)[::-1][skip : skip + GAMES_AT_ONCE]
    return {
        "total": len(hits.numbers),
        "moves": sorted(moves, key=lambda row: row["games"], reverse=True),
        "book": book.rows(state, may_help_with(visitor)),
        "games": [row._asdict() for row in source.rows(latest.tolist())],
        "search": reverse("collection", args=[name], query={"fen": state.fen}) if is_collection else None,
        "opening": openings.name_of(state.ruleset, game.states[0].fen, list(map(str, game.moves))),
        "whole": is_whole,
        "elsewhere": _elsewhere(source.index_name, name, state),
    }


def _source(name: str, visitor: Visitor) -> CollectionGames | SiteGames:
    if name == "mine":
        return OwnGames(visitor)
    if name == "rated":
        return RatedGames()
    if collection := Collection.objects.readable_by(visitor).filter(id=name).first():
        return CollectionGames(collection)
    raise RefusedError("not_found", gettext("That collection has been deleted."))


def _elsewhere(index_name: str, name: str, state: State) -> dict[str, Any] | None:
    """The other ruleset under which most games reach the position, and a board that has those rules."""
    if state.position == state.ruleset.start:
        positions = {one: one.start for one in Ruleset}
    else:
        positions = {one: state.position for one in Ruleset if one.board == state.ruleset.board}
    del positions[state.ruleset]
    totals = {one: search.count_reaching(index_name, one, positions[one]) for one in positions}
    if not any(totals.values()):
        return None
    ruleset = max(totals, key=totals.__getitem__)
    query = {"explore": name, "ruleset": ruleset, "fen": write_fen(positions[ruleset], ruleset)}
    return {
        "total": totals[ruleset],
        "rules": wording.ruleset_title(ruleset),
        "url": reverse("analysis", query=query),
    }
