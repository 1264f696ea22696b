"""Saving what is on the analysis board, and changing or deleting a collection's game."""

import secrets
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.identity.visitors import player_of, visitor_of
from accounts.limits import receipts
from accounts.limits.throttle import Throttle, client_of
from games.engine import Ruleset, Side, pdn
from games.engine.messages import SideName
from games.engine.pdn.results import UNFINISHED, result_names
from games.errors import RefusedError
from games.study.analysis.answers import answer_with, cleaned
from games.study.analysis.game_form import GameForm
from games.study.library import batches, editing
from games.study.library.forms import TargetForm
from games.study.library.lookups import imported_or_404, own_or_404
from games.study.library.refusals import LibraryRefusal
from games.study.models import Collection, ImportedGame

_SAVES = Throttle("save", per_browser="100/hour", per_address="1000/hour;2000/day")


class SaveForm(TargetForm, GameForm):
    title = forms.CharField(max_length=200, required=False)
    version = forms.SlugField(max_length=32)


class ChangeForm(GameForm):
    version = forms.SlugField(max_length=32)
    replaces = forms.CharField(required=False, max_length=4000, widget=forms.HiddenInput)


class DetailsForm(forms.Form):
    """Its visible fields are named for their tags."""

    Black = forms.CharField(required=False, max_length=500)
    White = forms.CharField(required=False, max_length=500)
    Result = forms.ChoiceField(label=_("Result"))
    Event = forms.CharField(label=_("Title or event"), required=False, max_length=500)
    Date = forms.CharField(
        label=_("Date"), required=False, max_length=500, help_text=_("Like 1954.08.02, or just the year.")
    )
    replaces = forms.CharField(required=False, max_length=4000, widget=forms.HiddenInput)
    # So that the form, sent again after a lost answer, is in no conflict with itself.
    draft = forms.SlugField(required=False, max_length=16, widget=forms.HiddenInput)

    def __init__(self, ruleset: Ruleset, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side in Side:
            label = _("{side}’s name").format(side=SideName(ruleset, side))
            self.fields[ruleset.pdn_colour(side)].label = label
        self.order_fields(map(ruleset.pdn_colour, Side))
        names = result_names(ruleset)
        self.fields["Result"].choices = {UNFINISHED: names[UNFINISHED]} | names  # type: ignore[attr-defined]


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """As a new game."""

    def respond() -> dict[str, Any]:
        if not _SAVES.try_count(client := client_of(request)):
            raise LibraryRefusal.MANY_SAVES.error(wait=_SAVES.wait(client))
        data = cleaned(form := SaveForm(visitor_of(request), request.POST))
        if data["title"]:
            data["pdn"].tags["Event"] = " ".join(data["title"].split())
        made = editing.Change(player_of(request), client, data["version"])
        game = editing.save(made, form.target(str(Collection.USUAL_NAME)), ImportedGame.of(data["pdn"]))
        return {"url": game.get_absolute_url(), "collection": game.collection_id, "version": game.version}

    return answer_with(request, respond)


@require_POST
def as_pdn(request: HttpRequest) -> HttpResponse:
    """For a download of what has not been saved."""
    return answer_with(request, lambda: {"pdn": pdn.write(cleaned(GameForm(request.POST))["pdn"])})


@require_POST
def change(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    """A game's moves and notes."""

    def respond() -> dict[str, Any]:
        data = cleaned(ChangeForm(request.POST))
        batches.store_game(collection_id, int(number))
        sent = ImportedGame.of(data["pdn"], collection_id=collection_id, number=int(number))
        made = editing.Change(visitor_of(request), client_of(request), data["version"], data["replaces"])
        return {"version": editing.apply(made, sent, partial(editing.replace_moves, sent=sent)).version}

    return answer_with(request, respond)


@never_cache
def details(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    game = _own_game_or_404(request, collection_id, number)
    initial = game.header.standard_tags | {"replaces": game.version, "draft": secrets.token_hex(8)}
    form = DetailsForm(game.rules, request.POST.copy() if request.method == "POST" else None, initial=initial)

    def edit(stored: ImportedGame) -> None:
        typed = {one.name: " ".join(form.cleaned_data[one.name].split()) for one in form.visible_fields()}
        tags = stored.header.standard_tags | typed
        stored.tags = {name: value for name, value in tags.items() if value or name not in typed}

    if form.is_valid():
        draft = form.cleaned_data["draft"] or secrets.token_hex(8)
        version = f"{draft}-{editing.split_version(game.version)[1] + 1}"
        made = editing.Change(visitor_of(request), client_of(request), version, form.cleaned_data["replaces"])
        try:
            editing.apply(made, game, edit)
            return redirect(game)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            if refusal.code == "conflict":
                form.add_error(None, _("Press Save again to replace its details with these."))
            form.data["replaces"] = game.version  # type: ignore[index]
    context = {"game": game, "form": form}
    return render(request, "study/library/details.html", context, status=400 if form.is_bound else 200)


@never_cache
def delete(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    game = _own_game_or_404(request, collection_id, number)
    if request.method != "POST":
        context = {"game": game, "collection": game.collection}
        return render(request, "study/library/delete_game.html", context)
    try:
        with transaction.atomic():
            editing.delete(visitor_of(request), game)
            receipts.store_for_form(request, game.collection.get_absolute_url())
        messages.success(request, _("Game {number} has been deleted.").format(number=game.number))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("collection", collection_id)


def _own_game_or_404(request: HttpRequest, collection_id: str, number: str) -> ImportedGame:
    own_or_404(request, collection_id)
    game = imported_or_404(collection_id, number)
    batches.store_game(collection_id, game.number)  # Afterwards, since its scan may only just have ended.
    return game
