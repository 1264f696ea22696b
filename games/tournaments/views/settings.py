"""The form that creates a tournament, and changes its settings."""

from collections.abc import Mapping

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.limits import receipts
from accounts.limits.throttle import Throttle, account_client_of
from accounts.models import User
from games.ai.levels import LEVELS
from games.errors import RefusedError
from games.forms import error_messages
from games.tournaments import forms
from games.tournaments.models import Tournament
from games.tournaments.services import setup
from games.tournaments.views.common import organiser_view

CREATIONS = Throttle("tournament-create", per_browser="20/hour;50/day", per_address="100/hour;300/day")


@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, None, forms.shown_choices())
    assert isinstance(request.user, User)
    form, client = forms.TournamentForm(request.POST), account_client_of(request)
    if not form.is_valid():
        return _refuse(request, None, form)
    if not CREATIONS.try_count(client):
        form.add_error(
            None, f"Too many tournaments have been created from here. Wait {CREATIONS.wait(client)}."
        )
        return _refuse(request, None, form, 429)
    try:
        with transaction.atomic():
            tournament = setup.create(request.user, **form.choices)
            receipts.store_for_form(request, tournament.get_absolute_url())
        return redirect(tournament)
    except RefusedError as refusal:
        form.add_error(None, refusal.message)
        return _refuse(request, None, form, 429)


@organiser_view
def change(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return _form(request, tournament, forms.shown_choices(tournament))
    # The whole form may have been drawn before the start. If its rules then differ, it is refused.
    form = (forms.TournamentForm if "format" in request.POST else forms.RunningForm)(request.POST)
    if form.is_valid():
        try:
            setup.change(tournament.id, form.choices)
            return redirect(tournament)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
    return _refuse(request, tournament, form)


def _refuse(
    request: HttpRequest, tournament: Tournament | None, form: forms.RunningForm, status: int = 400
) -> HttpResponse:
    chosen = forms.shown_choices() | {name: request.POST[name] for name in request.POST}
    return _form(request, tournament, chosen, error_messages(form), status)


def _form(
    request: HttpRequest,
    tournament: Tournament | None,
    chosen: Mapping[str, object],
    errors: list[str] | None = None,
    status: int = 200,
) -> HttpResponse:
    context = {
        "tournament": tournament,
        "chosen": chosen,
        "errors": errors,
        "clocks": forms.CLOCKS,
        "pauses": forms.PAUSES,
        "levels": LEVELS,
    }
    return render(request, "tournaments/settings.html", context, status=status)
