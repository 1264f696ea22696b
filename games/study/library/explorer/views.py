"""What has been played from a position."""

from typing import Any

import numpy as np
from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import Visitor, visitor_of
from games.engine import Ruleset, State, openings
from games.errors import RefusedError
from games.play.records import require_no_contest
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import PositionForm
from games.study.library.explorer import index, terms
from games.study.library.explorer.search import Search
from games.study.library.explorer.sources import CollectionGames, OwnGames, RatedGames, Source
from games.study.models import Collection

GAMES_AT_ONCE = 10


class ExplorerForm(PositionForm):
    source = forms.CharField(max_length=32)
    skip = forms.IntegerField(min_value=0, max_value=10**9, required=False)


@require_safe
@never_cache
def explore(request: HttpRequest) -> HttpResponse:
    def find() -> dict[str, Any]:
        form, visitor = ExplorerForm(request.GET), visitor_of(request)
        if not form.is_valid():
            raise RefusedError("bad_position", form.refusal)
        require_no_contest(visitor)
        game, source = form.cleaned_data["game"], _source(form.cleaned_data["source"], visitor)
        is_whole = source.catch_up()
        opening = openings.name_of(game.state.ruleset, game.states[0].fen, list(map(str, game.moves)))
        return answer(source, game.state, form.cleaned_data["skip"] or 0) | {
            "opening": opening,
            "whole": is_whole,
            "elsewhere": _elsewhere(source, form.cleaned_data["source"], game.state),
        }

    return answer_with(request, find)


def _source(name: str, visitor: Visitor) -> Source:
    if name == "mine":
        return OwnGames(visitor)
    if name == "rated":
        return RatedGames()
    if collection := Collection.objects.filter(id=name).first():
        return CollectionGames(collection)
    raise RefusedError("not_found", "That collection has been deleted.")


def _elsewhere(source: Source, name: str, state: State) -> dict[str, Any] | None:
    """The games that reach the position under the other rules, and a board that has those rules."""
    [ruleset] = set(Ruleset) - {state.ruleset}
    if not (total := Search(source.index_name).count_reaching(ruleset, state.position)):
        return None
    url = reverse("analysis", query={"explore": name, "ruleset": ruleset, "fen": state.fen})
    return {"total": total, "rules": ruleset.title(), "url": url}


def answer(source: Source, state: State, skip: int = 0) -> dict[str, Any]:
    hits = index.look_up(source.index_name, terms.position_key(state.ruleset, state.position))
    moves = []
    for move in map(str, state.legal_moves):
        results = hits.results[hits.values == terms.move_value(move)]
        if len(results):
            _, red, draws, black = np.bincount(results, minlength=len(terms.RESULTS)).tolist()
            moves.append({"move": move, "games": len(results), "red": red, "draws": draws, "black": black})
    search = None
    if isinstance(source, CollectionGames):
        search = reverse("collection", args=[source.collection.id], query={"fen": state.fen})
    return {
        "total": len(hits.numbers),
        "moves": sorted(moves, key=lambda row: row["games"], reverse=True),
        "games": source.rows(np.sort(hits.numbers)[::-1][skip : skip + GAMES_AT_ONCE].tolist()),
        "search": search,
    }
