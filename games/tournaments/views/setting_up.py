"""The form that creates a tournament, and changes its settings."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.limits import receipts
from accounts.limits.throttle import Throttle, account_client_of
from accounts.models import User
from games.ai.levels import LEVELS
from games.errors import RefusedError
from games.forms import error_messages
from games.tournaments import forms, policy
from games.tournaments.models import Tournament
from games.tournaments.services import setup
from games.tournaments.views.decorators import organiser_view

CREATIONS = Throttle("tournament-create", per_browser="20/hour;50/day", per_address="100/hour;300/day")


@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, client = (
        forms.TournamentForm(request.POST, by_staff=request.user.is_staff),
        account_client_of(request),
    )
    if request.method != "POST" or not form.is_valid():
        return _page(request, form)
    if not CREATIONS.try_count(client):
        words = _("Too many tournaments have been created from here. Wait {wait}.")
        form.add_error(None, words.format(wait=CREATIONS.wait(client)))
        return _page(request, form, status=429)
    try:
        with transaction.atomic():
            tournament = setup.create(request.user, **form.choices)
            receipts.store_for_form(request, tournament.get_absolute_url())
        return redirect(tournament)
    except RefusedError as refusal:
        form.add_error(None, str(refusal.message))
        return _page(request, form, status=429 if refusal.code == "runs_too_many" else 400)


@organiser_view
def change(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # The whole form may have been drawn before the start. If its rules then differ, it is refused.
    form_class = forms.TournamentForm if "format" in request.POST else forms.RunningForm
    form = form_class(request.POST, old_name=tournament.name, by_staff=request.user.is_staff)
    if request.method == "POST" and form.is_valid():
        try:
            setup.change(tournament.id, form.choices)
            return redirect(tournament)
        except RefusedError as refusal:
            form.add_error(None, str(refusal.message))
    return _page(request, form, tournament)


def _page(
    request: HttpRequest, form: forms.RunningForm, tournament: Tournament | None = None, status: int = 400
) -> HttpResponse:
    """For a form that was sent, it shows why that was refused."""
    was_sent, shown = request.method == "POST", tournament or forms.first_choices()
    context = {
        "tournament": tournament,
        "changeable": policy.changeable(shown),
        "chosen": forms.shown_choices(forms.first_choices() if was_sent else shown) | request.POST.dict(),
        "errors": error_messages(form) if was_sent else [],
        "clocks": forms.CLOCKS,
        "pauses": forms.PAUSES,
        "levels": LEVELS,
    }
    return render(request, "tournaments/settings.html", context, status=status if was_sent else 200)
