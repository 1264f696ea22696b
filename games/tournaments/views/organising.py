"""What the organiser does: the rounds, the players and the results."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from accounts.identity.visitors import visitor_of
from accounts.limits import receipts
from games.engine import Side
from games.errors import RefusedError
from games.models import RULINGS
from games.tournaments import names, policy, wording
from games.tournaments.models import Entry, Tournament
from games.tournaments.overview import Overview
from games.tournaments.pairing import swiss
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import entries, ownership, progress, results, rounds, setup, store
from games.tournaments.views.decorators import organiser_view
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
        words = ngettext(
            "You asked for {asked} round, but these players will all have met after {count}, so it ends "
            "there. You can add rounds in Settings.",
            "You asked for {asked} rounds, but these players will all have met after {count}, so it ends "
            "there. You can add rounds in Settings.",
            asked,
        )
        messages.warning(request, words.format(asked=asked, count=count))
    return redirect(tournament)


@require_safe
@organiser_view
def no_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not (obstacle := rounds.obstacle(tournament)):
        return redirect(tournament)
    return render(request, "tournaments/no_round.html", {"tournament": tournament, "obstacle": obstacle})


@organiser_view
def add_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        setup.add_round(tournament.id)
    elif not policy.refusal(policy.check_add_round, tournament):
        repeats = tournament.round >= swiss.most_rounds(Overview(tournament).active_count)
        return render(request, "tournaments/add_round.html", {"tournament": tournament, "repeats": repeats})
    return redirect(tournament)


@require_POST
@organiser_view
def hold(request: HttpRequest, tournament: Tournament) -> None:
    progress.hold(tournament.id)
    # The countdown may have run out while the tap was on its way.
    if tournament.awaits_round():
        messages.info(
            request, _("Round {round} waits until you start it.").format(round=tournament.round + 1)
        )


@require_POST
@organiser_view
def close_entries(request: HttpRequest, tournament: Tournament) -> None:
    setup.set_entries_closed(tournament.id, closed="undo" not in request.POST)


@organiser_view
def end(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        progress.end_early(tournament.id)
    elif not policy.refusal(policy.check_end, tournament):
        return render(request, "tournaments/finish.html", {"tournament": tournament})
    return redirect(tournament)


@require_POST
@organiser_view
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    done = _("“{name}” has been cancelled.").format(name=tournament.name)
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
    games = tournament.pairings.filter(round=shown).select_related("red__user", "black__user", "match")
    seen = Overview(tournament)
    context = {
        "tournament": tournament,
        "overview": seen,
        "entries": sorted(seen.entries.values(), key=lambda entry: names.key(str(entry))),
        "rounds": numbers.object_list,
        "shown_round": shown,
        "pairings": sorted((game for game in games if not game.is_bye), key=lambda game: game.is_decided),
    }
    return render(request, "tournaments/manage.html", context)


@organiser_view
def player(request: HttpRequest, tournament: Tournament, entry_id: str) -> HttpResponse:
    entry, error = get_object_or_404(tournament.entries, pk=entry_id), None
    if request.method == "POST":
        try:
            if not (done := _change_player(request, entry)):
                return redirect(f"{request.path}#link")
            messages.success(request, done)
            return redirect("manage-tournament", tournament.id)
        except RefusedError as refusal:
            error = refusal.message
    link = entry.has_link_back and reverse("recover-entry", args=[tournament.id, entry.recovery_key])
    context = {
        "tournament": tournament,
        "entry": entry,
        "error": error,
        "typed": request.POST.get("name", str(entry))[:100],
        "share": link and shared(request, link),
    }
    return render(request, "tournaments/player.html", context, status=400 if error else 200)


def _change_player(request: HttpRequest, entry: Entry) -> str:
    """What to tell the organiser. A link speaks for itself."""
    match request.POST.get("action"):
        case "rename":
            typed = request.POST.get("name", "")
            entries.rename(entry, typed)
            return _("{name} is now {new_name}.").format(name=entry, new_name=names.tidy(typed))
        case "remove":
            entries.remove(entry, by=visitor_of(request))
            return _("{name} has been removed.").format(name=entry)
        case "readmit":
            entries.readmit(entry)
            return _("{name} is back in the tournament.").format(name=entry)
        case "sit-out":
            entries.set_sitting_out(entry, sits_out=True)
            return _("{name} sits out the next round.").format(name=entry)
        case "link":
            ownership.make_link(entry)
            return ""
    raise RefusedError("bad_action", _("The action must be rename, remove, readmit, sit-out or link."))


@organiser_view
def result(request: HttpRequest, tournament: Tournament, pairing_id: str) -> HttpResponse:
    pairing = get_object_or_404(tournament.pairings.exclude(black=None, ai_level=None), pk=pairing_id)
    error = None
    if request.method == "POST":
        try:
            if (ruling := request.POST.get("result", "")) not in RULINGS:
                raise RefusedError("no_result", _("Choose a result."))
            if (shown := request.POST.get("shown")) not in (None, wording.score(pairing)):
                raise (Refusal.RESULT_CHANGED if shown else Refusal.GAME_ENDED).error()
            results.set_by_hand(pairing, ruling, by=visitor_of(request))
            done = _("The result of {first} against {second} is set.")
            messages.success(request, done.format(first=pairing.red_name, second=pairing.black_name))
            return redirect(
                reverse("manage-tournament", args=[tournament.id], query={"round": pairing.round})
            )
        except RefusedError as refusal:
            error = refusal.message
    absent = results.no_shows(pairing.match) if pairing.match and not pairing.is_decided else set()
    no_shows = [pairing.name_of(side) for side in Side if side in absent]
    context = {"tournament": tournament, "pairing": pairing, "no_shows": no_shows, "error": error}
    return render(request, "tournaments/result.html", context, status=400 if error else 200)
