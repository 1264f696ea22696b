"""What the organiser does: the rounds, the players and the results."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity.visitors import visitor_of
from accounts.limits import receipts
from games.engine import Side
from games.errors import RefusedError
from games.models import RULINGS
from games.tournaments import names, overview, wording
from games.tournaments.models import Entry, Tournament
from games.tournaments.pairing import swiss
from games.tournaments.services import entries, ownership, progress, results, rounds, setup, store
from games.tournaments.views.common import organiser_view
from games.views.sharing import shared


@require_POST
@organiser_view
def next_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """`after` is the round that the page showed, so that a page left open starts nothing unseen."""
    after = request.POST.get("after", "")
    after_round = int(after) if after.isdecimal() and len(after) < 5 else None
    try:
        rounds.start_next(tournament.id, after_round, force="force" in request.POST)
    except rounds.NoRoundError:
        return redirect("no-round", tournament.id)
    asked = None if tournament.has_started else tournament.rounds
    if asked and (count := store.load(tournament.id).rounds or 0) < asked:
        messages.warning(request, wording.fewer_rounds(asked, count))
    return redirect(tournament)


@require_safe
@organiser_view
def no_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not (obstacle := rounds.obstacle(tournament)):
        return redirect(tournament)
    return render(request, "tournaments/no_round.html", {"tournament": tournament, "obstacle": obstacle})


@require_http_methods(["GET", "HEAD", "POST"])
@organiser_view
def add_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        setup.add_round(tournament.id)
    elif tournament.can_add_round:
        all_have_met = tournament.round >= swiss.most_rounds(overview.read(tournament).active_count)
        return render(
            request, "tournaments/add_round.html", {"tournament": tournament, "repeats": all_have_met}
        )
    return redirect(tournament)


@require_POST
@organiser_view
def hold(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress.hold(tournament.id)
    # The countdown may have run out while the tap was on its way.
    if tournament.has_next_round and not tournament.is_round_in_play():
        messages.info(request, f"Round {tournament.round + 1} waits until you start it.")
    return redirect(tournament)


@require_POST
@organiser_view
def close_entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    setup.set_entries_closed(tournament.id, closed="undo" not in request.POST)
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@organiser_view
def end(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        progress.end_early(tournament.id)
    elif tournament.has_started and tournament.has_next_round:
        return render(request, "tournaments/finish.html", {"tournament": tournament})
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
    seen = overview.read(tournament)
    context = {
        "tournament": tournament,
        "overview": seen,
        "entries": sorted(seen.entries.values(), key=lambda entry: names.key(entry.name)),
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
            return f"{entry.name} is back in the tournament."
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
    absent = results.no_shows(pairing.match) if pairing.match and not pairing.is_decided else set()
    no_shows = [pairing.name_of(side) for side in Side if side in absent]
    context = {"tournament": tournament, "pairing": pairing, "no_shows": no_shows, "error": ""}
    if request.method == "POST":
        try:
            if (ruling := request.POST.get("result", "")) not in RULINGS:
                raise RefusedError("bad_choice", "Choose a result.")
            if (shown := request.POST.get("shown")) not in (None, wording.score(pairing)):
                changed = "The result has changed" if shown else "The game has ended"
                raise RefusedError(
                    "stale", f"{changed} since you opened this page. Check it, then choose again."
                )
            results.set_by_hand(pairing, ruling, by=visitor_of(request))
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
