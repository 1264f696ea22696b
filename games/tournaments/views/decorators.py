"""Finds the tournament for a view, and checks who asks and how often."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.limits.throttle import Throttle, account_client_of
from games.errors import RefusedError
from games.tournaments.models import Tournament
from games.tournaments.services import store

TournamentView = Callable[Concatenate[HttpRequest, Tournament, ...], HttpResponseBase | None]

# Every form of a tournament counts, since each change is sent to all who watch it.
CHANGES = Throttle("tournament-change", per_browser="120/minute", per_address="1200/minute")


def tournament_view(view: TournamentView) -> Callable[..., HttpResponseBase]:
    """Hands the view its tournament. A refusal, or a view that returns nothing, leads back to its page."""

    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def with_tournament(request: HttpRequest, tournament_id: str, **kwargs: Any) -> HttpResponseBase:
        try:
            tournament = store.load(tournament_id)
        except RefusedError as refusal:
            raise Http404 from refusal
        if request.method == "POST" and not CHANGES.try_count(account_client_of(request)):
            return too_often(request, CHANGES)
        try:
            response = view(request, tournament, **kwargs) or redirect(tournament)
        except RefusedError as refusal:
            messages.error(request, str(refusal.message))
            return redirect(tournament)
        response["X-Robots-Tag"] = "noindex"  # A download has no <meta> tag to say so.
        return response

    return with_tournament


def organiser_view(view: TournamentView) -> Callable[..., HttpResponseBase]:
    """Like `tournament_view`, for the organiser and staff alone."""

    @wraps(view)
    def checked(request: HttpRequest, tournament: Tournament, /, **kwargs: Any) -> HttpResponseBase | None:
        if tournament.is_managed_by(request.user):
            return view(request, tournament, **kwargs)
        if request.method != "POST" and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        raise PermissionDenied

    return tournament_view(checked)


def too_often(request: HttpRequest, throttle: Throttle, cost: int = 1) -> HttpResponseBase:
    return render(request, "429.html", {"wait": throttle.wait(account_client_of(request), cost)}, status=429)
