"""What a player does: join, sit a round out, withdraw, or come back by a link."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity.tokens import takes_token
from accounts.identity.visitors import player_of, reserves_guest, visitor_of
from accounts.limits import receipts
from accounts.limits.throttle import Throttle, account_client_of
from accounts.preferences import languages
from games.errors import RefusedError
from games.tournaments import policy
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import entries, ownership
from games.tournaments.views.decorators import tournament_view
from games.tournaments.views.watching import render_page

# Refused tries count too. The address's rate leaves each of a room of 60 five of them.
JOINS = Throttle("tournament-join", per_browser="30/10 minutes", per_address="300/5 minutes;2000/day")


@takes_token
@tournament_view
def join(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return redirect(tournament)  # Where a refused form leaves the address bar.
    typed, client = request.POST.get("nickname", ""), account_client_of(request)
    if not JOINS.try_count(client):
        words = _("Too many tries to join have come from here. Try again in {wait}.")
        return render_page(request, tournament, 429, words.format(wait=JOINS.wait(client)))
    try:
        entries.join(tournament.id, player_of(request), typed)
    except RefusedError as refusal:
        status = 429 if refusal.code == "in_too_many" else 400
        return render_page(request, tournament, status, str(refusal.message))
    # The link may have been in the organiser's language.
    return redirect(languages.localised(tournament.get_absolute_url(), languages.chosen(request)))


@takes_token
@require_POST
@tournament_view
def sit_out(request: HttpRequest, tournament: Tournament) -> None:
    entries.set_sitting_out(_own_entry(request, tournament), sits_out="undo" not in request.POST)


@takes_token
@tournament_view
def withdraw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    entry = _own_entry(request, tournament)
    if request.method == "POST":
        entries.withdraw(entry)
    elif not policy.refusal(policy.check_leave, entry):
        return render(request, "tournaments/withdraw.html", {"tournament": tournament, "entry": entry})
    return redirect(tournament)


@tournament_view
@reserves_guest
def recover(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    """Opening the link does not use it up: chat apps fetch a link to preview it."""
    entry = ownership.linked_entry(tournament.id, key)
    if request.method == "POST" and not request.user.is_authenticated:
        guest = player_of(request)
        with transaction.atomic():
            ownership.recover(tournament.id, key, guest)
            receipts.store_for_form(request, tournament.get_absolute_url())
        return redirect(tournament)
    own = entries.of(tournament.id, visitor_of(request))
    context = {"tournament": tournament, "entry": entry, "other_entry": None if own == entry else own}
    return render(request, "tournaments/recover.html", context)


def _own_entry(request: HttpRequest, tournament: Tournament) -> Entry:
    if not (entry := entries.of(tournament.id, visitor_of(request))):
        raise RefusedError("not_entered", _("You are not in this tournament."))
    return entry
