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
from games.engine import Ruleset, State, openings
from games.engine.messages import gettext_noop
from games.engine.notation import write_fen
from games.errors import Refusal
from games.play.fair_play import require_no_contest
from games.study.analysis.answers import answer_with
from games.study.analysis.forms import PositionForm
from games.study.library.explorer import index, search, terms
from games.study.library.explorer.sources import CollectionGames, OwnGames, RatedGames, Source
from games.study.models import Collection

GAMES_AT_ONCE = 10


class ExplorerRefusal(Refusal):
    DELETED = "not_found", gettext_noop("That collection has been deleted.")


class ExplorerForm(PositionForm):
    source = forms.CharField(max_length=32)
    skip = forms.IntegerField(min_value=0, max_value=10**9, required=False)


@require_safe
@never_cache
def explore(request: HttpRequest) -> HttpResponse:
    def find() -> dict[str, Any]:
        form, visitor = ExplorerForm(request.GET), visitor_of(request)
        game = form.require_game()
        require_no_contest(visitor)
        source = _source(form.cleaned_data["source"], visitor)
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
    raise ExplorerRefusal.DELETED.error()


def _elsewhere(source: Source, name: str, state: State) -> dict[str, Any] | None:
    """The other ruleset under which most games reach the position, and a board that has those rules."""
    others = [one for one in Ruleset if one is not state.ruleset and one.board == state.ruleset.board]
    totals = {one: search.count_reaching(source.index_name, one, state.position) for one in others}
    if not any(totals.values()):
        return None
    ruleset = max(totals, key=totals.__getitem__)
    query = {"explore": name, "ruleset": ruleset, "fen": write_fen(state.position, ruleset)}
    return {
        "total": totals[ruleset],
        "rules": gettext(ruleset.label),
        "url": reverse("analysis", query=query),
    }


def answer(source: Source, state: State, skip: int = 0) -> dict[str, Any]:
    hits = index.look_up(source.index_name, terms.position_key(state.ruleset, state.position))
    moves = []
    for move in map(str, state.legal_moves):
        results = hits.results[hits.values == terms.move_value(move)]
        if len(results):
            _, red, draws, black = np.bincount(results, minlength=len(terms.RESULTS)).tolist()
            moves.append({"move": move, "games": len(results), "red": red, "draws": draws, "black": black})
    search_url = None
    if isinstance(source, CollectionGames):
        search_url = reverse("collection", args=[source.collection.id], query={"fen": state.fen})
    latest = np.sort(hits.numbers)[::-1][skip : skip + GAMES_AT_ONCE]
    return {
        "total": len(hits.numbers),
        "moves": sorted(moves, key=lambda row: row["games"], reverse=True),
        "games": [row._asdict() for row in source.rows(latest.tolist())],
        "search": search_url,
    }
