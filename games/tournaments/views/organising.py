"""What the organiser does: the rounds, the players and the results."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts import receipts
from accounts.visitors import visitor_of
from games.errors import RefusedError
from games.tournaments import names, wording
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import entries, ownership, progress, results, rounds, setup
from games.tournaments.views.common import organiser_view
from games.views.sharing import shared


@require_POST
@organiser_view
def next_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """`after` is the round that the page showed, so that a page left open starts nothing unseen."""
    after = request.POST.get("after", "")
    rounds.start_next(tournament.id, int(after) if after.isdecimal() and len(after) < 5 else None)
    return redirect(tournament)


@require_POST
@organiser_view
def hold(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress.hold(tournament.id)
    return redirect(tournament)


@require_POST
@organiser_view
def close_entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    setup.set_entries_closed(tournament.id, closed="undo" not in request.POST)
    return redirect(tournament)


@require_POST
@organiser_view
def end(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress.end_early(tournament.id)
    return redirect(tournament)


@require_POST
@organiser_view
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    done = f"“{tournament.name}” has been cancelled."
    with transaction.atomic():
        setup.cancel(tournament.id)
        receipts.store_for_form(request, reverse("tournaments"), done)
    messages.success(request, done)
    return redirect("tournaments")


@require_safe
@organiser_view
def manage(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    numbers = Paginator(range(1, tournament.round + 1), 1)
    shown = numbers.get_page(request.GET.get("round", tournament.round)).number
    games = tournament.pairings.filter(round=shown).select_related("red", "black", "match")
    context = {
        "tournament": tournament,
        "entries": sorted(tournament.entries.all(), key=lambda entry: names.key(entry.name)),
        "rounds": numbers.object_list,
        "shown_round": shown,
        "pairings": sorted((game for game in games if not game.is_bye), key=lambda game: game.is_decided),
    }
    return render(request, "tournaments/manage.html", context)


@organiser_view
def player(request: HttpRequest, tournament: Tournament, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    context = {"tournament": tournament, "entry": entry, "typed": request.POST.get("name", entry.name)[:100]}
    if request.method == "POST":
        try:
            if not (done := _change_player(request, entry)):
                return redirect(f"{request.path}#link")
            messages.success(request, done)
            return redirect("manage-tournament", tournament.id)
        except RefusedError as refusal:
            context["error"] = refusal.message
    if entry.guest and entry.recovery_until and entry.recovery_until > timezone.now():
        context["share"] = shared(request, reverse("recover-entry", args=[tournament.id, entry.recovery_key]))
    return render(request, "tournaments/player.html", context, status=400 if "error" in context else 200)


def _change_player(request: HttpRequest, entry: Entry) -> str:
    """What to tell the organiser. A link speaks for itself."""
    match request.POST.get("action"):
        case "rename":
            typed = request.POST.get("name", "")
            entries.rename(entry, typed)
            return f"{entry.name} is now {names.tidy(typed)}."
        case "remove":
            entries.remove(entry, by=visitor_of(request))
            return f"{entry.name} has been removed."
        case "readmit":
            entries.readmit(entry)
            return f"{entry.name} plays in the next round."
        case "sit-out":
            entries.set_sitting_out(entry, sits_out=True)
            return f"{entry.name} sits out the next round."
        case "link":
            ownership.make_link(entry)
            return ""
    raise RefusedError("bad_choice", "The action must be rename, remove, readmit, sit-out or link.")


@organiser_view
def result(request: HttpRequest, tournament: Tournament, pairing_id: str) -> HttpResponse:
    pairing = get_object_or_404(tournament.pairings.exclude(black=None, ai_level=None), pk=pairing_id)
    context = {"tournament": tournament, "pairing": pairing, "error": ""}
    if request.method == "POST":
        try:
            if not (outcome := results.BY_HAND.get(request.POST.get("result", ""))):
                raise RefusedError("bad_choice", "Choose a result.")
            if (shown := request.POST.get("shown")) not in (None, wording.score(pairing)):
                changed = "The result has changed" if shown else "The game has ended"
                raise RefusedError(
                    "stale", f"{changed} since you opened this page. Check it, then choose again."
                )
            results.set_by_hand(pairing, outcome, by=visitor_of(request))
        except RefusedError as refusal:
            context["error"] = refusal.message
        else:
            messages.success(
                request, f"The result of {pairing.red_name} against {pairing.black_name} is set."
            )
            return redirect(
                reverse("manage-tournament", args=[tournament.id], query={"round": pairing.round})
            )
    return render(request, "tournaments/result.html", context, status=400 if context["error"] else 200)
